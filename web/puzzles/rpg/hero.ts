// The hero on the board, and their trail.
import { pointAlong, routeWidth, trace } from '../../board/routes';
import { cellAt, type Layer, type Surface } from '../../board/surface';
import type { Playback } from '../../state/playback';
import { type Command, kindOf, type Summary } from './model';
import { stamp } from './sprites';

const LONGEST_TRAIL = 5000;
const RECENT_TRAIL = 60;
const LEAST_PIXELS = 26;
const HALO_BELOW = 40;
const HEADINGS: Record<Command, [number, number]> = { L: [-1, 0], R: [1, 0], U: [0, -1], D: [0, 1] };
const FLASHES: Record<string, string> = {
  trap: '#e5484d',
  fight: '#ffb224',
  level: '#46c46b',
  end: '#ffb224',
};

/** A revival is a jump, so the walk between two turns comes in pieces. Each ends where the hero fell. */
function walked(surface: Surface, { path, falls }: Summary, from: number, to: number): Path2D {
  const line = new Path2D();
  for (const [turn, cell] of falls) {
    if (turn <= from || turn > to) continue;
    line.addPath(trace(surface, path, from, turn - 1));
    line.addPath(trace(surface, [path[turn - 1]!, cell]));
    from = turn;
  }
  line.addPath(trace(surface, path, from, to));
  return line;
}

function pen({ ctx, scale }: Surface, colour: string, width: number) {
  // Round corners are costly, and a distant board has thousands that are too small to see.
  if (scale >= LEAST_PIXELS) ctx.lineCap = ctx.lineJoin = 'round';
  [ctx.strokeStyle, ctx.lineWidth] = [colour, width];
}

/** Where the commands will lead. */
export const wayAhead =
  (summary: Summary): Layer =>
  (surface) => {
    pen(surface, surface.palette.blue, Math.min(routeWidth(surface) * 0.7, 0.35));
    surface.ctx.globalAlpha = 0.25;
    surface.ctx.stroke(walked(surface, summary, 0, Math.min(summary.played.length, LONGEST_TRAIL)));
  };

/** The moment on show: `turn` is over, and `part` of the next. The playback may lag behind a new input. */
function moment({ played }: Summary, playback: Playback) {
  const at = Math.min(playback.at.value, played.length);
  return { turn: Math.floor(at), part: at % 1 };
}

function position(summary: Summary, turn: number, part: number): [number, number] {
  const { path, falls, width, played } = summary;
  const [here, next] = [path[turn]!, falls.find(([fell]) => fell === turn + 1)?.[1] ?? path[turn + 1]];
  const [x, y] = pointAlong([here, next ?? here], width, part);
  if (next !== here) return [x, y];
  const [[right, down], lunge] = [HEADINGS[played[turn] as Command], 0.22 * Math.sin(Math.PI * part)];
  return [x + right * lunge, y + down * lunge];
}

export const trail =
  (summary: Summary, playback: Playback): Layer =>
  (surface) => {
    const { turn, part } = moment(summary, playback);
    const recent = Math.max(0, turn - RECENT_TRAIL);
    const line = walked(surface, summary, recent, turn);
    line.moveTo(...position(summary, turn, 0));
    if (part) line.lineTo(...position(summary, turn, part));
    pen(surface, surface.palette.blue, Math.min(routeWidth(surface) * 0.7, Math.max(0.35, surface.px)));
    if (turn || part) surface.ctx.stroke(line);
    surface.ctx.globalAlpha = 0.35;
    if (recent) surface.ctx.stroke(walked(surface, summary, Math.max(0, turn - LONGEST_TRAIL), recent));
  };

export const hero =
  (summary: Summary, playback: Playback): Layer =>
  (surface) => {
    const { turn, part } = moment(summary, playback);
    for (const [fell, cell] of summary.falls) if (fell <= turn) grave(surface, cell, 0.4, 0);
    if (summary.outcome === 'killed' && turn === summary.played.length)
      return grave(surface, summary.path[turn]!, 0.62, LEAST_PIXELS);

    const [x, y] = position(summary, turn, part);
    const side = Math.max(1, LEAST_PIXELS * surface.px);
    const flash = FLASHES[kindOf(summary, turn) ?? ''];
    if (surface.scale < HALO_BELOW) {
      disc(surface, x, y, side * 0.62 + 2 * surface.px, surface.palette.blue, 1);
      disc(surface, x, y, side * 0.62, '#ffffff', 1);
    }
    if (flash && playback.playing.value)
      disc(surface, x, y, side * (0.4 + part * 0.4), flash, 0.7 * (1 - part));
    stamp(surface, 'hero', x, y, side);
    healthBar(surface, x, y + side * 0.43, side * 0.7, summary.health[turn]! / 255);
  };

/** In a corner, because what killed the hero is still on the cell. */
function grave(surface: Surface, cell: number, side: number, leastPixels: number) {
  const { x, y } = cellAt(cell, surface.width);
  stamp(surface, 'grave', x + side * 0.35, y + side * 0.42, side, leastPixels);
}

function disc({ ctx }: Surface, x: number, y: number, radius: number, colour: string, alpha: number) {
  [ctx.fillStyle, ctx.globalAlpha] = [colour, alpha];
  ctx.beginPath();
  ctx.arc(x, y, radius, 0, 2 * Math.PI);
  ctx.fill();
  ctx.globalAlpha = 1;
}

function healthBar({ ctx, px }: Surface, x: number, y: number, width: number, share: number) {
  const height = Math.max(2 * px, width * 0.08);
  ctx.fillStyle = '#211c2b';
  ctx.fillRect(x - width / 2 - px, y - px, width + 2 * px, height + 2 * px);
  ctx.fillStyle = share > 0.3 ? '#46c46b' : '#ff6369';
  ctx.fillRect(x - width / 2, y, width * share, height);
}
