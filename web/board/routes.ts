// Routes: the chosen one in legs, the others faint, and the user's own dashed. A path is cell indexes.
import { isNear, type Layer, type Surface } from './surface';

export type Path = ArrayLike<number>;
type Point = [x: number, y: number];

export const STEPS: Record<string, Point> = { N: [0, -1], E: [1, 0], S: [0, 1], W: [-1, 0] };
const ARROW_GAP_PIXELS = 44;
const MOST_ARROWS = 400;

const centre = (index: number, width: number): Point => [
  (index % width) + 0.5,
  Math.floor(index / width) + 0.5,
];
export const routeWidth = ({ scale, px }: Surface) => Math.min(Math.max(3, scale * 0.15), 10) * px;

/** Where a walker is after a number of steps that need not be whole. */
export function pointAlong(path: Path, width: number, steps: number): Point {
  const step = Math.max(0, Math.min(Math.floor(steps), path.length - 1));
  const [[x, y], [nextX, nextY]] = [centre(path[step]!, width), centre(path[step + 1] ?? path[step]!, width)];
  return [x + (nextX - x) * (steps - step), y + (nextY - y) * (steps - step)];
}

/** Leaves out what is off screen, and steps too small to see. */
export function trace(surface: Surface, path: Path, from = 0, to = path.length - 1): Path2D {
  const { width, px } = surface;
  const line = new Path2D();
  const [grain, margin] = [2 * px, 2 + 8 * px];
  let [lastX, lastY, penDown] = [0, 0, false];
  for (let step = from; step <= to; step++) {
    const x = (path[step]! % width) + 0.5;
    const y = Math.floor(path[step]! / width) + 0.5;
    if (penDown && step < to && Math.abs(x - lastX) + Math.abs(y - lastY) < grain) continue;
    const near = isNear(surface, x, y, margin);
    if (near && penDown) line.lineTo(x, y);
    else if (near) line.moveTo(x, y);
    lastX = x;
    lastY = y;
    penDown = near;
  }
  return line;
}

function stroke({ ctx }: Surface, line: Path2D, colour: string, width: number) {
  ctx.lineCap = ctx.lineJoin = 'round';
  ctx.strokeStyle = colour;
  ctx.lineWidth = width;
  ctx.stroke(line);
}

function arrows(surface: Surface, path: Path, from: number, to: number): Path2D {
  const { width, px } = surface;
  const heads = new Path2D();
  const size = routeWidth(surface) * 0.8 + 2.5 * px;
  const gap = Math.ceil(ARROW_GAP_PIXELS * px);
  const look = Math.ceil(8 * px);
  const taken = new Set<string>();
  for (let step = from + (gap >> 1); step < to && taken.size < MOST_ARROWS; step += gap) {
    const [x, y] = pointAlong(path, width, step + 0.5);
    const patch = `${Math.floor((x / gap) * 2)} ${Math.floor((y / gap) * 2)}`;
    if (!isNear(surface, x, y, 1) || taken.has(patch)) continue;
    taken.add(patch);
    const [[fromX, fromY], [toX, toY]] = [
      centre(path[Math.max(from, step + 1 - look)]!, width),
      centre(path[Math.min(to, step + look)]!, width),
    ];
    const angle = Math.atan2(toY - fromY, toX - fromX);
    for (const turn of [0, 2.3, -2.3]) {
      const corner: Point = [
        x + Math.cos(angle + turn) * size * 1.15,
        y + Math.sin(angle + turn) * size * 1.15,
      ];
      if (turn) heads.lineTo(...corner);
      else heads.moveTo(...corner);
    }
    heads.closePath();
  }
  return heads;
}

function retraces(path: Path): boolean {
  let last = 0;
  for (let step = 0; step < path.length; step++) last = Math.max(last, path[step]!);
  const seen = new Uint8Array(last + 1);
  for (let step = 0; step < path.length; step++) if (seen[path[step]!]!++) return true;
  return false;
}

/** `stops` are the steps at which one leg ends and the next begins. Legs are blue and orange in turn. */
export function chosenRoute(path: Path, stops: number[]): Layer {
  const ends = [0, ...stops, path.length - 1];
  const sideBySide = stops.length > 0 && retraces(path);
  return (surface) => {
    const { ctx, palette, px } = surface;
    const thickness = routeWidth(surface);
    const legs = ends.slice(1).map((to, leg) => ({
      line: trace(surface, path, ends[leg], to),
      heads: arrows(surface, path, ends[leg]!, to),
      colour: leg % 2 ? palette.orange : palette.blue,
      shift: sideBySide ? (leg % 2 ? 0.8 : -0.8) * thickness : 0,
    }));
    for (const casing of [true, false]) {
      for (const { line, heads, colour, shift } of legs) {
        ctx.translate(shift, shift);
        stroke(surface, line, casing ? palette.casing : colour, thickness + (casing ? 3 * px : 0));
        if (casing) stroke(surface, heads, palette.casing, 3 * px);
        ctx.fillStyle = colour;
        if (!casing) ctx.fill(heads);
        ctx.translate(-shift, -shift);
      }
    }
  };
}

export const dashedRoute =
  (path: Path): Layer =>
  (surface) => {
    const { ctx, palette, px } = surface;
    const [line, thickness] = [trace(surface, path), Math.max(2 * px, routeWidth(surface) * 0.6)];
    ctx.setLineDash([thickness * 1.6, thickness * 2.4]);
    stroke(surface, line, palette.casing, thickness + 2.5 * px);
    stroke(surface, line, palette.wrong, thickness);
  };

/** Routes from one start, as letters. They mostly overlap, so each stretch is kept once. */
export function faintRoutes(start: number, routes: string[], width: number): Layer {
  const drawn = new Set<number>();
  const line = new Path2D();
  for (const moves of routes) {
    let [[x, y], penDown] = [centre(start, width), false];
    for (const move of moves) {
      const [right, down] = STEPS[move]!;
      const edge = (2 * y + down) * (2 * width + 1) + 2 * x + right;
      const fresh = !drawn.has(edge);
      if (fresh && !penDown) line.moveTo(x, y);
      x += right;
      y += down;
      if (fresh) {
        line.lineTo(x, y);
        drawn.add(edge);
      }
      penDown = fresh;
    }
  }
  // Hairlines are far cheaper to draw, and a distant board has a great many.
  return (surface) =>
    stroke(
      surface,
      line,
      surface.palette.faint,
      surface.scale < 4 ? surface.px / devicePixelRatio : routeWidth(surface) * 0.45,
    );
}
