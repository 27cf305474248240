import { COLOURS } from '../colours';
import { TURN } from '../motion';

/** Art is drawn in hundredths of a field, with a figure's feet at the origin. */
export const UNIT = 100;

const OUTLINE = 2.6;
const parsed = new Map<string, Path2D>();

function path(data: string): Path2D {
  const shape = parsed.get(data) ?? new Path2D(data);
  parsed.set(data, shape);
  return shape;
}

export const STAR = 'M0-10L2.9-4 9.5-3.1 4.7 1.5 5.9 8.1 0 5-5.9 8.1-4.7 1.5-9.5-3.1-2.9-4Z';
export const SPARK = 'M0-10Q1.5-1.5 10 0Q1.5 1.5 0 10Q-1.5 1.5-10 0Q-1.5-1.5 0-10Z';
export const HEART = 'M0 8C-15-2-7-13 0-5C7-13 15-2 0 8Z';

/** Gives all the art one style: flat colours inside a soft, dark outline. Paths are fixed SVG path data. */
export class Pen {
  constructor(readonly context: CanvasRenderingContext2D) {
    context.lineJoin = context.lineCap = 'round';
  }

  /** Colour with no outline. */
  wash(data: string, colour: string): void {
    this.context.fillStyle = colour;
    this.context.fill(path(data));
  }

  line(data: string, colour: string = COLOURS.ink, width = OUTLINE): void {
    this.context.strokeStyle = colour;
    this.context.lineWidth = width;
    this.context.stroke(path(data));
  }

  /** An outlined shape. Whatever `pattern` draws stays inside it. */
  shape(data: string, colour: string, pattern?: () => void): void {
    this.wash(data, colour);
    if (pattern) {
      this.context.save();
      this.context.clip(path(data));
      pattern();
      this.context.restore();
    }
    this.line(data);
  }

  /** A thick, outlined line: an arm, a staff, a rope. */
  limb(data: string, colour: string, width: number): void {
    this.line(data, COLOURS.ink, width + 2 * OUTLINE);
    this.line(data, colour, width);
  }

  dot(x: number, y: number, radius: number, colour: string | CanvasGradient, height = radius): void {
    this.context.beginPath();
    this.context.ellipse(x, y, radius, height, 0, 0, TURN);
    this.context.fillStyle = colour;
    this.context.fill();
  }

  ball(x: number, y: number, radius: number, colour: string, height = radius): void {
    this.dot(x, y, radius, colour, height);
    this.context.strokeStyle = COLOURS.ink;
    this.context.lineWidth = OUTLINE;
    this.context.stroke();
  }

  /** Balls that melt into one outline: curls, a beard, smoke. */
  cloud(balls: readonly (readonly [x: number, y: number, radius: number])[], colour: string): void {
    for (const [x, y, radius] of balls) this.dot(x, y, radius + OUTLINE, COLOURS.ink);
    for (const [x, y, radius] of balls) this.dot(x, y, radius, colour);
  }

  /** Light around a lamp or a halo. `colour` has six hex digits. */
  glow(x: number, y: number, radius: number, colour: string): void {
    const light = this.context.createRadialGradient(x, y, 0, x, y, radius);
    light.addColorStop(0, `${colour}b0`);
    light.addColorStop(0.45, `${colour}40`);
    light.addColorStop(1, `${colour}00`);
    this.dot(x, y, radius, light);
  }

  shadow(width: number): void {
    this.dot(0, 0, width, '#4a5fa533', width * 0.26);
  }

  at({ x = 0, y = 0, turn = 0, size = 1, flip = false, alpha = 1 }, draw: () => void): void {
    const { context } = this;
    context.save();
    context.translate(x, y);
    context.rotate(turn);
    context.scale(flip ? -size : size, size);
    context.globalAlpha *= alpha;
    draw();
    context.restore();
  }

  /** Draws something, and its mirror image. */
  pair(draw: (side: number) => void): void {
    this.at({ flip: true }, () => draw(-1));
    draw(1);
  }
}
