// Rulers along the top and the left. They stay on screen when the board's edge leaves it.
import type { Margins } from './camera';
import { type Cell, font, type Layer, type Size } from './surface';

export interface Axes {
  /** The names of the two axes. */
  column: string;
  row: string;
  /** Whether the read-out names the row before the column. */
  rowFirst?: boolean;
  /** Whether row numbers start at the bottom. */
  up?: boolean;
  /** The first column's and row's number; 1 if absent. */
  origin?: number;
}

const BAND = 22;
const bandWidth = (rows: number) => 14 + 7 * String(rows).length;

const nameWidth = ({ row }: Axes) => 4 + 9 * row.length;

export const marginsFor = (axes: Axes | null, { height }: Size): Margins =>
  axes
    ? { left: bandWidth(height) + nameWidth(axes) + 6, top: BAND + 24, right: 18, bottom: 18 }
    : { left: 0, top: 0, right: 0, bottom: 0 };

export function numbersOf({ up, origin = 1 }: Axes, { height }: Size, { x, y }: Pick<Cell, 'x' | 'y'>) {
  return [x + origin, (up ? height - 1 - y : y) + origin] as const;
}

/** The least of 1, 2, 5, 10, 20… that is at least `cells`. */
function roundStep(cells: number): number {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(cells)));
  return [1, 2, 5, 10].find((factor) => factor * power >= cells)! * power;
}

/** The numbers to show from `low` to `high`: round ones, and the very first where it has room. */
function ticks(low: number, high: number, step: number, origin: number): number[] {
  const shown = low === origin && origin % step && step > 2 ? [origin] : [];
  for (let tick = Math.ceil(low / step) * step; tick <= high; tick += step) shown.push(tick);
  return shown;
}

export const rulers =
  (axes: Axes): Layer =>
  ({ ctx, scale, visible, palette, ...grid }) => {
    const { e, f } = ctx.getTransform();
    const [x, y, origin] = [e / devicePixelRatio, f / devicePixelRatio, axes.origin ?? 1];
    ctx.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    const band = bandWidth(grid.height);
    const [left, top] = [Math.max(band, x), Math.max(BAND, y)];
    const right = Math.min(x + grid.width * scale, ctx.canvas.width / devicePixelRatio);
    const bottom = Math.min(y + grid.height * scale, ctx.canvas.height / devicePixelRatio);
    ctx.fillStyle = `${palette.background}e8`;
    if (y < BAND) ctx.fillRect(0, 0, right, BAND);
    if (x < band) ctx.fillRect(0, top, band, bottom - top);

    ctx.fillStyle = palette.muted;
    ctx.font = font(11);
    ctx.textAlign = 'center';
    ctx.textBaseline = 'middle';
    const columnStep = roundStep((12 + 7 * String(grid.width).length) / scale);
    for (const number of ticks(visible.left + origin, visible.right - 1 + origin, columnStep, origin)) {
      const at = x + (number - origin + 0.5) * scale;
      if (at >= left) ctx.fillText(String(number), at, top - 11);
    }
    ctx.textAlign = 'right';
    const ends = [visible.top, visible.bottom - 1].map((row) => numbersOf(axes, grid, { x: 0, y: row })[1]);
    for (const number of ticks(Math.min(...ends), Math.max(...ends), roundStep(20 / scale), origin)) {
      const at = y + ((axes.up ? grid.height - 1 - number + origin : number - origin) + 0.5) * scale;
      if (at >= top) ctx.fillText(String(number), left - 8, at);
    }

    ctx.fillStyle = palette.ink;
    ctx.font = font(12, 650);
    ctx.textAlign = 'center';
    if (top > BAND + 16) ctx.fillText(`${axes.column} →`, (left + right) / 2, top - BAND - 8);
    if (left > band + nameWidth(axes)) {
      const [at, middle] = [left - band - nameWidth(axes) / 2, (top + bottom) / 2];
      ctx.fillText(axes.up ? '↑' : '↓', at, middle + (axes.up ? -8 : 8));
      ctx.fillText(axes.row, at, middle + (axes.up ? 8 : -8));
    }
  };
