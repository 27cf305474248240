// The art as bitmaps, because a board may show ten thousand figures.
import type { Surface } from '../../board/surface';
import { ART, type Figure, OUTLINE } from './art';

const bitmaps = new Map<string, HTMLCanvasElement>();

function painted(figure: Figure, side: number): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement('canvas'), { width: side, height: side });
  const ctx = canvas.getContext('2d')!;
  ctx.scale(side / 100, side / 100);
  ctx.lineJoin = ctx.lineCap = 'round';
  [ctx.strokeStyle, ctx.lineWidth] = [OUTLINE.colour, OUTLINE.width];
  for (const { path, fill, outlined } of ART[figure]) {
    const shape = new Path2D(path);
    ctx.fillStyle = fill;
    if (fill !== 'none') ctx.fill(shape);
    if (outlined) ctx.stroke(shape);
  }
  return canvas;
}

/** Sharp when drawn `cells` wide. Sizes go in steps, so that zooming fills no memory. */
export function sprite({ scale }: Surface, figure: Figure, cells = 1): HTMLCanvasElement {
  const side = Math.ceil(1.25 ** Math.ceil(Math.log(cells * scale * devicePixelRatio) / Math.log(1.25)));
  const key = `${figure} ${side}`;
  if (!bitmaps.has(key)) bitmaps.set(key, painted(figure, side));
  return bitmaps.get(key)!;
}

/** Centred on a point, and never smaller than `leastPixels`. */
export function stamp(surface: Surface, figure: Figure, x: number, y: number, cells = 1, leastPixels = 0) {
  const side = Math.max(cells, leastPixels * surface.px);
  surface.ctx.drawImage(sprite(surface, figure, side), x - side / 2, y - side / 2, side, side);
}
