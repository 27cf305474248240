// The replies of `pysolver/puzzles/rescue/page/queries.py`. Cells are indexes, row by row.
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

export interface Walk {
  /** As far as it stays on the grid. */
  path: Int32Array;
  /** The time after each step. */
  clock: BigInt64Array;
}

export interface Route extends Row, Walk {
  /** The step that reaches the prisoner. */
  pickup: number | null;
}

/** One agent's line of a pasted output, and what is wrong with it. */
export interface Slip extends Walk {
  level: number;
  agent: number;
  finding: string;
  moves: string;
  /** The move at fault, from 0, if a move is. */
  move: number | null;
}
