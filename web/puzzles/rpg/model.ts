// The replies of `pysolver/puzzles/rpg/page/queries.py`. Cells are indexes, row by row.
export type Kind = 'move' | 'bump' | 'box' | 'trap' | 'fight' | 'level' | 'revival' | 'end';
export type Command = 'L' | 'R' | 'U' | 'D';

export interface Hero {
  level: number;
  hp: number;
  max_hp: number;
  attack: number;
  weapon: number;
  defence: number;
  armour: number;
  exp: number;
  exp_needed: number;
  accessories: string[];
}

/** One turn, and the hero as it left them. Turn 0 is the state before any. */
export interface Entry {
  turn: number;
  command: Command | '';
  hero: Hero;
  brief: string;
  log: string[];
}

export interface Summary {
  width: number;
  height: number;
  /** The map's symbols, with floor under the hero. */
  tiles: Uint8Array;
  /** The hero's cell after each turn, from turn 0. `kinds` and `health` run alongside. */
  path: Int32Array;
  kinds: Uint8Array;
  kindNames: Kind[];
  /** HP as a share of 255. */
  health: Uint8Array;
  /** The commands that were carried out. */
  played: string;
  labels: [cell: number, text: string][];
  opening: Entry;
  /** The deaths that RE undid. */
  falls: [turn: number, cell: number][];
  /** The cells that became floor, in order, and when. */
  clearedCells: Int32Array;
  clearedTurns: Int32Array;
  commands: number;
  outcome: 'won' | 'killed' | 'unfinished';
  killer: string | null;
  slots: number;
  effects: Record<string, string>;
}

export interface Differences {
  findings: string[];
  cells: [cell: number, printed: string][];
}

export const kindOf = ({ kinds, kindNames }: Summary, turn: number) => kindNames[kinds[turn]!];

export const KIND_COLOURS: Partial<Record<Kind, string>> = {
  box: 'var(--warning)',
  trap: 'var(--orange)',
  fight: 'var(--danger)',
  level: 'var(--good)',
  revival: 'var(--blue)',
  end: 'var(--ink)',
};
