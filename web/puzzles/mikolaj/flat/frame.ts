// The part of the world that a canvas shows. The world is measured in fields from the board's top left.
import type { Surface } from '../../../board/surface';
import type { Place } from '../show';
import { type Pen, UNIT } from './pen';

export interface Frame {
  left: number;
  top: number;
  right: number;
  bottom: number;
  /** CSS pixels a field. */
  scale: number;
}

/** Feet stand this far down their field. */
const FOOTING = 0.86;

/** Draws art with its feet on a field. */
export function onField(pen: Pen, { x, y }: Place, draw: () => void, size = 1): void {
  pen.at({ x: x + 0.5, y: y + FOOTING, size: size / UNIT }, draw);
}

/** All that the canvas shows, landscape included. */
export function frameOf({ ctx, scale }: Surface): Frame {
  const { a, e, f } = ctx.getTransform();
  return {
    left: -e / a,
    top: -f / a,
    right: (ctx.canvas.width - e) / a,
    bottom: (ctx.canvas.height - f) / a,
    scale,
  };
}
