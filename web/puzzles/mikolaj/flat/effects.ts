// Magic, snowfall, and the marks that a walk leaves.
import { COLOURS as C, MAGIC, SMOKE, SPARKS } from '../colours';
import { arch, between, cycle, mix, scatter, TURN } from '../motion';
import { type Effect, STRIKE, type WalkerPose } from '../poses';
import { type Show, STEPS } from '../show';
import { type Frame, onField } from './frame';
import { HEART, type Pen, SPARK, STAR, UNIT } from './pen';

const SHAPES = { devil: SPARK, angel: STAR, mikolaj: HEART };
const FLAKES = 90;
const FOOTPRINTS = 14;

/** A spell's light lies on the snow, under everybody. */
export function drawGlow(pen: Pen, effect: Effect, size: number): void {
  const alpha = arch(between(effect.part, 0.2, 1));
  onField(pen, effect, () => pen.at({ alpha }, () => pen.glow(0, -40, 125, C.gold)), size);
}

/** Picks the walker out of a crowd. */
export function drawSpotlight(pen: Pen, walker: WalkerPose, size: number): void {
  const draw = () => [170, 140, 120].forEach((radius) => pen.glow(0, -75, radius, C.white));
  onField(pen, walker, draw, size * walker.size);
}

export function drawEffect(pen: Pen, { kind, walker, from, part, ...place }: Effect, size: number): void {
  const spark = (index: number, x: number, y: number, size: number) =>
    pen.at({ x, y, size, turn: 0.5 * Math.sin(index + 6 * part) }, () =>
      pen.wash(index % 2 ? SHAPES[walker] : SPARK, cycle(SPARKS[walker], index)),
    );
  const burst = kind === 'puff' ? part : between(part, STRIKE - 0.08, 1);
  const draw = () => {
    for (let index = 0; kind !== 'puff' && index < 6; index++) {
      const flown = between(part, 0.08 + 0.02 * index, STRIKE + 0.02 * index);
      const [x, y] = [UNIT * (from.x - place.x) * 0.6, UNIT * (from.y - place.y) - 100];
      if (flown > 0 && flown < 1)
        spark(index, mix(x, 0, flown), mix(y, -45, flown) - 35 * arch(flown), 1.3 - index / 8);
    }
    if (burst === 0) return;
    if (kind === 'puff' || kind === 'sack') smoke(pen, burst, SMOKE[walker], kind === 'puff' ? 24 : 16);
    for (let index = 0; index < 13; index++) {
      const [angle, far] = [(TURN * index) / 13, (60 + 45 * scatter(index)) * Math.sqrt(burst)];
      spark(index, far * Math.cos(angle), far * Math.sin(angle) - 50, 1.4 * arch(Math.sqrt(burst)));
    }
  };
  onField(pen, place, draw, size);
}

function smoke(pen: Pen, part: number, colour: string, radius: number) {
  const balls = Array.from({ length: 8 }, (_, index) => {
    const [angle, far] = [(TURN * index) / 8, 4 + 3.8 * radius * part ** 0.8];
    const size = radius * (0.7 + 0.5 * scatter(index, 1)) * arch(part ** 0.45);
    return [far * Math.cos(angle), far * Math.sin(angle) - 45, size] as const;
  });
  pen.at({ alpha: 1 - between(part, 0.4, 0.85) }, () => pen.cloud(balls, colour));
}

/** The flakes belong to the window, not to the world, so there are as many at every zoom. */
export function drawSnowfall(pen: Pen, { left, top, right, bottom, scale }: Frame, time: number): void {
  const [width, height] = [right - left, bottom - top];
  const nearness = Math.sqrt((Math.min(width, height) * scale) / 600) / scale;
  for (let flake = 0; flake < FLAKES; flake++) {
    const depth = scatter(flake, 2);
    const x = left + width * scatter(flake) + 14 * nearness * Math.sin(time * (0.5 + depth) + flake);
    const y = top + height * ((scatter(flake, 1) + time * (0.035 + 0.05 * depth)) % 1);
    const radius = (1.2 + 2.3 * depth ** 2) * nearness;
    // The rim is what shows a flake against snow.
    pen.dot(x, y + 0.2 * radius, 1.3 * radius, '#7f9bd63c');
    pen.dot(x, y, radius, '#ffffffe6');
  }
}

/** Hoofs, stardust or boots, fading behind the walker. */
export function drawFootprints(pen: Pen, show: Show, position: number): void {
  const { start, end, walker } = show.actAt(position);
  const last = Math.floor(position) - 1;
  for (let step = Math.max(start, last - FOOTPRINTS); step <= last; step++) {
    const event = show.event(step);
    if (event.action !== 'move') continue;
    const [dx, dy] = STEPS[event.facing];
    const alpha = Math.max(0, 1 - (position - step - 1) / FOOTPRINTS) * Math.min(1, end - position);
    for (const [back, side] of [
      [75, -7],
      [25, 7],
    ] as const) {
      onField(pen, event, () =>
        pen.at(
          { x: -back * dx + side * dy, y: -back * dy + side * dx - 4, turn: Math.atan2(dy, dx), alpha },
          () => {
            if (walker === 'angel') pen.wash(SPARK, C.gold);
            else
              pen.wash(
                walker === 'devil' ? 'M-6-1Q0-8 9-2ZM-6 1Q0 8 9 2Z' : 'M-11-4h5v8h-5ZM-3-4Q12-7 12 0T-3 4Z',
                '#5d73b866',
              );
          },
        ),
      );
    }
  }
}

/** The act's whole walk, dotted, and solid as far as the walker has come. */
export function drawWalk(
  { context }: Pen,
  frame: Frame,
  show: Show,
  position: number,
  walker: WalkerPose | null,
) {
  const act = show.actAt(position);
  const stroke = (corners: { x: number; y: number }[], dashes: number[]) => {
    context.beginPath();
    for (const { x, y } of corners) context.lineTo(x + 0.5, y + 0.62);
    context.setLineDash(dashes);
    context.stroke();
  };
  context.save();
  context.strokeStyle = MAGIC[act.walker];
  context.lineWidth = Math.max(0.07, 0.8 / frame.scale);
  context.globalAlpha = 0.45;
  stroke(act.corners, frame.scale > 20 ? [0.01, 0.19] : []);
  context.globalAlpha = 0.8;
  const passed = act.corners.filter(({ step }) => step + 1 <= position);
  stroke(walker ? [...passed, walker] : passed, []);
  context.restore();
}
