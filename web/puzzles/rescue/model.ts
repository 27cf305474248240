// The replies of `pysolver/puzzles/rescue/page.py`. Cells are indexes, row by row.
export type Place = [x: number, y: number];

export interface Level {
  level: number;
  width: number;
  height: number;
  costs: ArrayLike<number>;
  entry: number;
  exit: number;
  prisoners: Int32Array;
  agents: number;
  yUp: boolean;
}

export interface Summary {
  levels: number;
  first: Level | null;
}

export interface Row {
  prisoner: Place | null;
  /** K, as text: it can pass what a JavaScript number holds exactly. */
  time: string;
  cells: number;
  moves: string;
}

export interface Route extends Row {
  path: Int32Array;
  /** The time after each step. */
  clock: BigInt64Array;
  /** The step that reaches the prisoner. */
  pickup: number | null;
}

/** What is wrong with one agent's line of a pasted output. */
export interface Slip {
  level: number;
  agent: number;
  finding: string;
  /** The user's route, as far as it stays on the grid. */
  path: Int32Array;
  /** The number of moves made before the one at fault, if a move is. */
  before: number | null;
}
