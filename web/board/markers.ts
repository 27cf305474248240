// Badges on cells. They keep a size that can be seen and clicked, however far out the board is.
import { cellAt, font, inPixels, isNear, type Surface } from './surface';

export interface Badge {
  text: string;
  colour: string;
  shape: 'round' | 'square';
  /** A ring around it. */
  chosen?: boolean;
  /** In CSS pixels; by default it follows the zoom. */
  radius?: number;
}

export const badgeRadius = ({ scale }: Surface) => Math.min(Math.max(9, scale * 0.3), 22);

export function badge(surface: Surface, index: number, look: Badge) {
  const { x, y } = cellAt(index, surface.width);
  if (isNear(surface, x, y, 30 * surface.px)) badgeAt(surface, x + 0.5, y + 0.5, look);
}

export function badgeAt(
  surface: Surface,
  x: number,
  y: number,
  { text, colour, shape, chosen, radius = badgeRadius(surface) }: Badge,
) {
  const { palette } = surface;
  inPixels(surface, x, y, (ctx) => {
    const size = radius * (text.length > 2 ? 0.85 : 1.05);
    ctx.font = font(size, 700);
    const half = Math.max(radius, ctx.measureText(text).width / 2 + radius * 0.3);
    const plate = (grown: number, fill: string) => {
      ctx.beginPath();
      ctx.roundRect(
        -half - grown,
        -radius - grown,
        2 * (half + grown),
        2 * (radius + grown),
        (shape === 'round' ? radius : radius * 0.35) + grown,
      );
      ctx.fillStyle = fill;
      ctx.fill();
    };
    if (chosen) plate(4.5, colour);
    plate(chosen ? 2.5 : 1.5, palette.casing);
    plate(0, colour);
    ctx.fillStyle = palette.casing;
    ctx.fillText(text, 0, size * 0.06);
  });
}

/** The one who walks a route during playback. */
export function walker(surface: Surface, [x, y]: [number, number], colour: string) {
  const radius = badgeRadius(surface) * 1.05;
  badgeAt(surface, x, y, { text: '', colour, shape: 'round', chosen: true, radius });
  inPixels(surface, x, y, (ctx) => {
    ctx.fillStyle = surface.palette.casing;
    ctx.beginPath();
    ctx.arc(0, -radius * 0.3, radius * 0.3, 0, 2 * Math.PI);
    ctx.moveTo(radius * 0.55, radius * 0.62);
    ctx.arc(0, radius * 0.62, radius * 0.55, 0, Math.PI, true);
    ctx.fill();
  });
}

/** The place in `cells` of the one nearest to a cell, within `reach`; -1 if there is none. */
export function nearestMarker(
  cells: ArrayLike<number>,
  width: number,
  to: { x: number; y: number },
  reach: number,
): number {
  let [best, least] = [-1, reach + 0.5];
  for (let place = 0; place < cells.length; place++) {
    const distance = Math.hypot((cells[place]! % width) - to.x, Math.floor(cells[place]! / width) - to.y);
    if (distance < least) [best, least] = [place, distance];
  }
  return best;
}
