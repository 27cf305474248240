export type * from '../../engine/python/grid';

/** A cell as the options write it. */
export const placeOf = (cell: number, width: number) =>
  `${(cell % width) + 1},${Math.floor(cell / width) + 1}`;

export const stopName = (stop: number, stops: number[]) =>
  stop === 0 ? 'start' : stop === stops.length - 1 ? 'goal' : `via point ${stop}`;

export const costText = (cost: number) => cost.toLocaleString('en', { maximumSignificantDigits: 15 });
export const roundedCost = (cost: number) =>
  cost.toLocaleString('en', cost < 1 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 3 });
