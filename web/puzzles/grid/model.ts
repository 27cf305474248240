// The replies of `pysolver/puzzles/grid/page.py`. Cells are indexes, row by row.
import type { Values } from '../../state/content';

export interface Summary {
  width: number;
  height: number;
  costs: ArrayLike<number>;
  walls: ArrayLike<number> | null;
  /** Only floor and walls, so that numbers would tell nothing. */
  isMaze: boolean;
  /** The start, the via points and the goal; -1 for one outside the grid. */
  stops: number[];
  /** Whether each stop is a letter in the text. Empty with scenarios. */
  lettered: boolean[];
  scenarios: number;
  /** Why there can be no route, and the options that would put it right. */
  problem: { message: string; repair: Values | null } | null;
}

export interface Route {
  /** As text, because it is exact. */
  cost: string;
  cells: number;
  path: Int32Array;
  /** The cost after each step. */
  clock: Float64Array;
  /** The step that reaches each via point. */
  passes: number[];
}

export interface Trip {
  stops: number[];
  route: Route | null;
}

export interface ScenarioRow {
  from: string;
  to: string;
  cost: number | null;
  published: number;
  agrees: boolean;
}

/** A cell as the options write it. */
export const placeOf = (cell: number, width: number) =>
  `${(cell % width) + 1},${Math.floor(cell / width) + 1}`;

export const stopName = (stop: number, stops: number[]) =>
  stop === 0 ? 'start' : stop === stops.length - 1 ? 'goal' : `via point ${stop}`;

export const costText = (cost: number) => cost.toLocaleString('en', { maximumSignificantDigits: 15 });
export const roundedCost = (cost: number) =>
  cost.toLocaleString('en', cost < 1 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 3 });
