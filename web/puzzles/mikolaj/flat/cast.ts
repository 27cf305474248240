// Puts the art into the poses.
import { COLOURS } from '../colours';
import { type ChildPose, childPose, makingWay, type Moment, presentSize, type WalkerPose } from '../poses';
import type { Kind, Thing } from '../show';
import { boy, girl, present, sack, wizard } from './children';
import { onField } from './frame';
import { type Pen, UNIT } from './pen';
import { angel, devil, mikolaj } from './walkers';

export const CHILDREN = { boy, girl, wizard };
export const WALKERS = { devil, angel, mikolaj };
const VIEWS = { N: 'back', E: 'side', S: 'front', W: 'side' } as const;

function drawChild(pen: Pen, kind: Kind, pose: ChildPose, glance: number) {
  pen.shadow(25 + 9 * pose.sack - 20 * pose.hop);
  pen.at({ y: -UNIT * pose.hop, turn: pose.lean }, () => {
    if (pose.size > 0) pen.at({ size: pose.size }, () => CHILDREN[kind](pen, pose));
    if (pose.sack > 0) pen.at({ size: pose.sack }, () => sack(pen, glance));
  });
}

export function drawThing(pen: Pen, thing: Thing, moment: Moment, walker: WalkerPose | null): void {
  const place = { x: thing.x, y: thing.y + makingWay(thing, walker) };
  if (thing.kind !== 'present') {
    const glance = walker ? Math.tanh(walker.x - thing.x) : Math.tanh(4 * Math.sin(moment.time + thing.x));
    return onField(pen, place, () => drawChild(pen, thing.kind, childPose(thing, moment), glance), 1.08);
  }
  const size = presentSize(thing, moment);
  const draw = () => {
    pen.shadow(30);
    present(pen, thing.wrapping);
  };
  if (size > 0) onField(pen, { ...place, y: place.y - 0.06 }, draw, size);
}

export function drawWalker(pen: Pen, pose: WalkerPose, time: number, size: number): void {
  const draw = () => {
    if (pose.walker === 'angel') pen.glow(0, -66, 85, COLOURS.glow);
    pen.shadow(30);
    pen.at({ y: -UNIT * pose.hop, flip: pose.facing === 'W' }, () =>
      WALKERS[pose.walker](pen, { ...pose, view: VIEWS[pose.facing], time }),
    );
  };
  onField(pen, { x: pose.x, y: pose.y - pose.aside }, draw, 1.12 * size * pose.size);
}
