// Everything that stands still: sky, mountains, village, forest and the board. It goes on for ever sideways.
import type { Size } from '../../../board/surface';
import { COLOURS as C, type Weather, WEATHERS } from '../colours';
import { scatter } from '../motion';
import type { Show } from '../show';
import type { Frame } from './frame';
import { Pen, SPARK, UNIT } from './pen';
import { church, cottage, fence, fir, GARLAND, garland, hare, lantern, moon, snowman } from './scenery';

type Palette = (typeof WEATHERS)[Weather];
/** The visible land, in the scenery's own units: x from the board's middle, y from its top. */
type Land = Omit<Frame, 'scale'> & { half: number; depth: number };
type Prop = [x: number, y: number, size: number, draw: (pen: Pen) => void];

/** The scenery grows with a large board, so that the whole always makes the same picture. */
const grandeur = ({ width, height }: Size) => Math.max(1, width / 17, height / 12);

/** The fields of landscape to keep in view around the board. */
export function margins(board: Size) {
  const size = grandeur(board);
  return { top: 3.7 * size, right: 0.75 * size, bottom: 0.72 * size, left: 0.75 * size };
}

export function paintLandscape(
  context: CanvasRenderingContext2D,
  frame: Frame,
  show: Show,
  weather: Weather,
) {
  const [pen, palette, size] = [new Pen(context), WEATHERS[weather], grandeur(show) / UNIT];
  const land = {
    left: (frame.left - show.width / 2) / size,
    right: (frame.right - show.width / 2) / size,
    top: frame.top / size,
    bottom: frame.bottom / size,
    half: show.width / 2 / size,
    depth: show.height / size,
  };
  const inLand = (draw: () => void) => pen.at({ x: show.width / 2, size }, draw);
  inLand(() => {
    sky(pen, land, weather);
    mountains(pen, land, palette);
    ground(pen, land, palette);
  });
  board(context, frame, show, palette);
  inLand(() => {
    const props = [...village(land), ...lights(land), ...forest(land)].sort((a, b) => a[1] - b[1]);
    for (const [x, y, size, draw] of props) {
      if (x > land.left - 120 && x < land.right + 120 && y > land.top - 40 && y < land.bottom + 260) {
        pen.at({ x, y, size }, () => draw(pen));
      }
    }
  });
}

/** The numbers of the slots, each `width` wide, that reach into a stretch. */
function slots(from: number, to: number, width: number): number[] {
  const first = Math.floor(from / width) - 1;
  return Array.from({ length: Math.max(0, Math.ceil(to / width) + 2 - first) }, (_, index) => first + index);
}

function sky(pen: Pen, land: Land, weather: Weather) {
  const { context } = pen;
  const { zenith, sky, horizon } = WEATHERS[weather];
  const light = context.createLinearGradient(0, -560, 0, -150);
  light.addColorStop(0, zenith);
  light.addColorStop(0.5, sky);
  light.addColorStop(1, horizon);
  context.fillStyle = light;
  context.fillRect(land.left, land.top, land.right - land.left, land.bottom - land.top);
  const x = Math.min(480, 0.65 * land.half);
  if (weather === 'night') stars(pen, land);
  pen.at({ x, y: -312 }, () => moon(pen, weather));
  if (weather === 'night') return;
  for (const slot of slots(land.left, land.right, 430)) {
    const cloud = 430 * slot + 130 + 110 * scatter(slot);
    if (Math.abs(cloud - x) < 100) continue;
    pen.at({ x: cloud, y: -280 - 40 * scatter(slot, 1) }, () =>
      pen.wash(
        'M-70 0a17 17 0 0 1 14-28a27 27 0 0 1 48-14a23 23 0 0 1 40 12a16 16 0 0 1 16 30Z',
        '#ffffffb8',
      ),
    );
  }
}

function stars(pen: Pen, land: Land) {
  for (const row of slots(land.top, -260, 70)) {
    for (const column of slots(land.left, land.right, 90)) {
      const [x, y] = [90 * (column + scatter(column, row)), 70 * (row + scatter(row, column + 7))];
      const size = 0.2 + 0.7 * scatter(column + 99, row) ** 3;
      pen.at({ x, y, size, alpha: 0.5 + size / 2 }, () => pen.wash(SPARK, C.cream));
    }
  }
}

function mountains(pen: Pen, land: Land, { peaks, caps }: Palette) {
  for (const parity of [0, 1]) {
    for (const slot of slots(land.left - 100, land.right + 100, 210).filter(
      (slot) => (slot & 1) === parity,
    )) {
      const size = (parity ? 0.62 : 0.8) + 0.17 * scatter(slot, 2);
      pen.at({ x: 210 * slot + 70 * scatter(slot, 3), y: -110, size, flip: scatter(slot, 4) < 0.5 }, () => {
        pen.wash('M-230 0L-12-172Q0-181 12-172L230 0Z', peaks);
        pen.wash('M-88-112L-12-172Q0-181 12-172L88-112 52-120 34-98 6-120-22-96-48-120Z', caps);
        pen.wash('M4-176L12-172 230 0H50L6-120Z', '#2c2f7a1c');
      });
    }
  }
}

function ground(pen: Pen, land: Land, palette: Palette) {
  const { context } = pen;
  const slope = (height: (x: number) => number, colour: string) => {
    context.beginPath();
    for (const slot of slots(land.left, land.right, 16)) context.lineTo(16 * slot, height(16 * slot));
    context.lineTo(land.right + 32, Math.max(0, land.bottom));
    context.lineTo(land.left - 32, Math.max(0, land.bottom));
    context.fillStyle = colour;
    context.fill();
  };
  const hills = (x: number) => -158 + 20 * Math.sin(x / 170) + 9 * Math.sin(x / 71 + 2);
  for (const slot of slots(land.left, land.right, 21)) {
    if (Math.sin(slot / 4) + scatter(slot, 5) < 0.4) continue;
    pen.at({ x: 21 * slot, y: hills(21 * slot) + 6, size: 0.7 + 0.6 * scatter(slot, 6) }, () =>
      pen.wash('M0-44L9-28H5L13-14H8L16 0H-16L-8-14H-13L-5-28H-9Z', palette.forest),
    );
  }
  slope(hills, palette.hills);
  slope((x) => -104 + 12 * Math.sin(x / 240 + 4), palette.snow);
  for (const row of slots(Math.max(land.top, 130), land.bottom, 130)) {
    for (const column of slots(land.left, land.right, 190)) {
      const [x, y] = [190 * (column + scatter(column, row + 3)), 130 * (row + scatter(row, column))];
      pen.at({ x, y }, () => pen.wash('M-50 0Q-20-20 8-8Q28-14 50 0Q26-7 8-2Q-20-12-50 0Z', palette.drift));
    }
  }
}

function board(context: CanvasRenderingContext2D, frame: Frame, { width, height }: Show, palette: Palette) {
  for (const [down, colour] of [
    [0.1, palette.drift],
    [0, palette.board],
  ] as const) {
    context.beginPath();
    context.roundRect(-0.14, down - 0.14, width + 0.28, height + 0.28, 0.34);
    context.fillStyle = colour;
    context.fill();
  }
  // Smaller checks would only shimmer.
  if (frame.scale < 9) return;
  context.beginPath();
  for (let y = Math.max(0, Math.floor(frame.top)); y < Math.min(height, frame.bottom); y++) {
    for (let x = Math.max(0, Math.floor(frame.left)); x < Math.min(width, frame.right); x++) {
      if ((x + y) % 2) context.roundRect(x, y, 1, 1, 0.2);
    }
  }
  context.fillStyle = palette.check;
  context.fill();
}

function village({ half }: Land): Prop[] {
  const props: Prop[] = [
    [-90, -58, 1.22, church],
    [105, -42, 1.15, (pen) => fir(pen, true)],
    [215, -34, 0.78, snowman],
    [-215, -30, 0.8, lantern],
    [-335, -62, 1.1, (pen) => cottage(pen, 0)],
    [345, -66, 1.05, (pen) => cottage(pen, 2)],
    [-450, -84, 0.75, fir],
    [-560, -58, 0.95, (pen) => cottage(pen, 1)],
    [460, -30, 0.8, lantern],
    [575, -60, 1.1, (pen) => cottage(pen, 3)],
    [255, -96, 0.6, fir],
    [30, -100, 0.55, fir],
    [-670, -46, 0.95, fir],
    [695, -50, 0.9, fir],
    [-455, -30, 0.8, hare],
  ];
  for (const x of [-615, -535, -375, -295, 305, 385, 540, 620]) {
    if (Math.abs(x) < half) props.push([x, -24, 0.8, fence]);
  }
  return props;
}

/** Strings of lamps along the front of the board. */
function lights({ half, depth }: Land): Prop[] {
  const count = Math.round((2 * half) / GARLAND) || 1;
  const width = (2 * half) / count;
  return Array.from({ length: count }, (_, index) => [
    (index + 0.5) * width - half,
    depth + 54,
    width / GARLAND,
    garland,
  ]);
}

function forest(land: Land): Prop[] {
  return slots(Math.max(land.top, 60), land.bottom + 200, 125).flatMap((row) =>
    slots(land.left, land.right, 135).flatMap((column): Prop[] => {
      const x = 135 * (column + 0.7 * scatter(column, row + 11));
      const y = 125 * (row + 0.7 * scatter(row, column + 13));
      const luck = scatter(column + 50, row);
      const size = 0.85 + 0.45 * scatter(column, row + 17);
      const coversBoard = Math.abs(x) < land.half + 22 + 45 * size && y < land.depth + 65 + 115 * size;
      const inVillage = y < 0 && Math.abs(x) < 780;
      if (y < -90 || luck > 0.62 || coversBoard || inVillage) return [];
      return [luck < 0.04 ? [x, y, 0.9, hare] : [x, y, size, fir]];
    }),
  );
}
