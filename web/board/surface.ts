// What a layer of the board is given to draw on.
import type { Palette } from './palette';

export interface Size {
  width: number;
  height: number;
}

/** Column and row from 0 at the top left; `index` counts row by row. */
export interface Cell {
  x: number;
  y: number;
  index: number;
}

export interface Surface extends Size {
  /** In cell units: the cell at column x and row y spans (x, y) to (x + 1, y + 1). */
  ctx: CanvasRenderingContext2D;
  /** CSS pixels a cell. */
  scale: number;
  /** One CSS pixel, in cells. */
  px: number;
  /** The cells on screen; `right` and `bottom` are one past the last. */
  visible: { left: number; top: number; right: number; bottom: number };
  palette: Palette;
}

/** Drawn again whenever a signal that it reads changes. */
export type Layer = (surface: Surface) => void;

export const cellAt = (index: number, width: number): Cell => ({
  x: index % width,
  y: Math.floor(index / width),
  index,
});

export const isNear = ({ visible }: Surface, x: number, y: number, margin: number) =>
  x >= visible.left - margin &&
  x < visible.right + margin &&
  y >= visible.top - margin &&
  y < visible.bottom + margin;

export const font = (size: number, weight = 500) =>
  `${weight} ${size}px 'Inter Variable', system-ui, sans-serif`;

/** Draws in CSS pixels around a point. Text needs it: browsers round fonts that are a fraction of a unit high. */
export function inPixels(
  { ctx, px }: Surface,
  x: number,
  y: number,
  draw: (ctx: CanvasRenderingContext2D) => void,
) {
  ctx.save();
  ctx.translate(x, y);
  ctx.scale(px, px);
  ctx.textAlign = 'center';
  ctx.textBaseline = 'middle';
  draw(ctx);
  ctx.restore();
}
