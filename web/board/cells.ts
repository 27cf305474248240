// A number in every cell, as a shade and as text.
import type { Palette, Rgb } from './palette';
import { font, inPixels, type Layer, type Surface } from './surface';

/** Row by row. A value that is not finite is left blank. */
export type Numbers = ArrayLike<number>;

const NUMBERS_FROM = 20;
const LINES_FROM = 9;
const MOST_SAMPLES_A_SIDE = 1024;
const SHADES = 64;

const packed = ([r, g, b]: Rgb) => (255 << 24) | (b << 16) | (g << 8) | r;

function shadesOf([from, to]: Palette['costs']): Int32Array {
  const channel = (at: number, shade: number) => from[at]! + ((to[at]! - from[at]!) * shade) / SHADES;
  return Int32Array.from({ length: SHADES + 1 }, (_, s) =>
    packed([channel(0, s), channel(1, s), channel(2, s)]),
  );
}

/** Maps a value to a shade. A few huge values would flatten all the rest, so then it goes by logarithm. */
function shading(values: Numbers, walls?: Numbers | null): (value: number) => number {
  let [least, most, sum, count] = [Infinity, 0, 0, 0];
  for (let index = 0; index < values.length; index++) {
    const value = values[index]!;
    if (walls?.[index] || !Number.isFinite(value)) continue;
    if (value < least) least = value;
    if (value > most) most = value;
    sum += value;
    count++;
  }
  const span = most - least || 1;
  const skewed = span > 100 && sum / count - least < span / 10;
  const factor = SHADES / (skewed ? Math.log1p(span) : span);
  return skewed ? (value) => Math.log1p(value - least) * factor : (value) => (value - least) * factor;
}

/** Only as many cells are sampled as the screen can show, so a frame costs the same on any grid. */
export function shaded(values: Numbers, ramp: 'costs' | 'times', walls?: Numbers | null): Layer {
  const shadeOf = shading(values, walls);
  const buffer = document.createElement('canvas');
  return (surface) => {
    const { ctx, visible, palette, width, scale } = surface;
    const [columns, rows] = [visible.right - visible.left, visible.bottom - visible.top];
    if (columns <= 0 || rows <= 0) return;
    const image = new ImageData(Math.min(columns, MOST_SAMPLES_A_SIDE), Math.min(rows, MOST_SAMPLES_A_SIDE));
    const [pixels, shades, wall] = [
      new Int32Array(image.data.buffer),
      shadesOf(palette[ramp]),
      packed(palette.wall),
    ];
    const [across, down, stride] = [image.width, image.height, columns / image.width];
    for (let y = 0, pixel = 0; y < down; y++) {
      const first = (visible.top + Math.floor((y * rows) / down)) * width + visible.left;
      for (let x = 0; x < across; x++) {
        const index = first + Math.floor(x * stride);
        pixels[pixel++] = walls?.[index] ? wall : shades[shadeOf(values[index]!) & 127]!;
      }
    }
    Object.assign(buffer, { width: across, height: down }).getContext('2d')!.putImageData(image, 0, 0);
    ctx.imageSmoothingEnabled = scale * devicePixelRatio < 2;
    // A grid a million cells long and one high still has to be seen.
    ctx.drawImage(
      buffer,
      visible.left,
      visible.top,
      Math.max(columns, surface.px),
      Math.max(rows, surface.px),
    );
    gridLines(surface);
  };
}

export const gridLines: Layer = ({ ctx, visible, palette, px, scale, width, height }) => {
  ctx.lineWidth = px;
  if (scale >= LINES_FROM) {
    ctx.fillStyle = palette.gridLine;
    for (let x = visible.left + 1; x < visible.right; x++)
      ctx.fillRect(x - px / 2, visible.top, px, visible.bottom - visible.top);
    for (let y = visible.top + 1; y < visible.bottom; y++)
      ctx.fillRect(visible.left, y - px / 2, visible.right - visible.left, px);
  }
  ctx.strokeStyle = palette.edge;
  ctx.strokeRect(0, 0, width, height);
};

export const shortNumber = (value: number) => String(Number.isInteger(value) ? value : +value.toFixed(2));

/** The numbers themselves. In the cells that `covered` names they move to the corner, clear of the route. */
export function numbered(values: Numbers, covered: () => Set<number>, walls?: Numbers | null): Layer {
  return (surface) => {
    const { scale, visible, width, palette } = surface;
    if (scale < NUMBERS_FROM) return;
    const aside = covered();
    const texts = new Map<number, string>();
    for (let y = visible.top; y < visible.bottom; y++) {
      for (let index = y * width + visible.left; index < y * width + visible.right; index++) {
        if (!walls?.[index] && Number.isFinite(values[index])) texts.set(index, shortNumber(values[index]!));
      }
    }
    const longest = [...texts.values()].reduce((most, text) => Math.max(most, text.length), 1);
    const size = Math.min(Math.max(11, scale * 0.32), 20, (scale * 1.4) / longest);
    if (size >= 7.5) write(surface, texts, aside, size, palette);
  };
}

function write(
  surface: Surface,
  texts: Map<number, string>,
  aside: Set<number>,
  size: number,
  palette: Palette,
) {
  const { scale, width, visible } = surface;
  const small = Math.max(7.5, size * 0.8);
  inPixels(surface, visible.left, visible.top, (ctx) => {
    ctx.strokeStyle = palette.casing;
    ctx.lineWidth = 2.5;
    ctx.lineJoin = 'round';
    for (const corner of [false, true]) {
      ctx.font = corner ? font(small, 650) : font(size, 450);
      ctx.textAlign = corner ? 'left' : 'center';
      ctx.fillStyle = palette.ink;
      ctx.globalAlpha = corner ? 1 : 0.8;
      for (const [index, text] of texts) {
        if (aside.has(index) !== corner) continue;
        const [left, top] = [
          ((index % width) - visible.left) * scale,
          (Math.floor(index / width) - visible.top) * scale,
        ];
        const [x, y] = corner
          ? [left + scale * 0.06, top + small * 0.55 + scale * 0.04]
          : [left + scale / 2, top + scale / 2 + 1];
        if (corner) ctx.strokeText(text, x, y);
        ctx.fillText(text, x, y);
      }
    }
  });
}
