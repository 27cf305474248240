// How everybody stands at a moment. The flat scene and the 3D one draw the same poses.
import type { Weather } from './colours';
import { arch, between, clamp, mix, pop, scatter, smooth, TURN } from './motion';
import {
  ahead,
  type Child,
  type Facing,
  isSpell,
  type Place,
  type Present,
  type Show,
  type Spell,
  type Thing,
  type Walker,
} from './show';

export interface Moment {
  /** Events played, with the part of the one under way. */
  position: number;
  /** Seconds, for snow, wings and waving. It stands still when motion is reduced. */
  time: number;
}

/** All that a picture depends on. */
export interface Setting extends Moment {
  show: Show;
  weather: Weather;
  showsWalk: boolean;
}

export interface WalkerPose extends Place {
  walker: Walker;
  facing: Facing;
  /** The same way as an angle from south towards east, which turns smoothly. */
  angle: number;
  /** The swing of the legs, from -1 to 1. */
  stride: number;
  /** How far the spell's arm is stretched out, from 0 to 1. */
  reach: number;
  size: number;
  hop: number;
  /** How far north it steps, in fields, to share a field. */
  aside: number;
}

export interface ChildPose {
  /** Each arm's angle from hanging down. */
  left: number;
  right: number;
  laughing: boolean;
  hop: number;
  lean: number;
  /** The sizes of the child and of its sack, one of which shrinks as the other grows. */
  size: number;
  sack: number;
}

/** Sparks or smoke on a field; `part` runs from 0 to 1. */
export interface Effect extends Place {
  kind: Spell | 'puff';
  walker: Walker;
  from: Place;
  part: number;
}

/** The part of a spell at which it reaches its field. */
export const STRIKE = 0.35;
const ANGLES = { S: 0, E: TURN / 4, N: TURN / 2, W: -TURN / 4 };
const HOPS = { devil: 0.12, angel: 0, mikolaj: 0.035 };

function playing(show: Show, position: number) {
  const step = clamp(Math.ceil(position) - 1, 0, show.length - 1);
  return { step, event: show.event(step), part: clamp(position - step) };
}

function turned(from: Facing, to: Facing, part: number): number {
  const turn = ANGLES[to] - ANGLES[from];
  return ANGLES[from] + (turn - TURN * Math.round(turn / TURN)) * smooth(part);
}

/** Null between the acts. */
export function walkerPose(show: Show, { position }: Moment): WalkerPose | null {
  const { step, event, part } = playing(show, position);
  const { walker, action } = event;
  const before = action === 'appear' ? event : show.event(step - 1);
  let size = 1;
  if (action === 'appear') size = pop(between(part, 0.25, 0.8));
  if (action === 'vanish') size = pop(1 - between(part, 0.15, 0.6));
  if (size < 0.01) return null;
  // Mikołaj takes his bow towards the audience.
  const facing = action === 'stop' ? 'S' : event.facing;
  const moving = action === 'move';
  const shared = (place: Place) => {
    const thing = show.thingAt(place);
    return thing && lookAt(thing, position) ? 0.24 : 0;
  };
  return {
    walker,
    x: mix(before.x, event.x, part),
    y: mix(before.y, event.y, part),
    facing,
    angle: turned(before.facing, facing, moving ? part : 4 * part),
    stride: moving ? arch(part) * ((event.x + event.y) % 2 ? 1 : -1) : 0,
    reach: isSpell(action) ? smooth(part / 0.2) * smooth((1 - part) / 0.3) : 0,
    size,
    hop: moving ? HOPS[walker] * arch(part) : 0,
    aside: mix(shared(before), shared(event), smooth(part)),
  };
}

/** Where the walker is, or will come out. */
export function whereabouts(show: Show, moment: Moment): Place {
  return walkerPose(show, moment) ?? show.event(Math.floor(moment.position));
}

export function effectAt(show: Show, { position }: Moment): Effect | null {
  const { event, part } = playing(show, position);
  const { walker, action, x, y } = event;
  if (part === 0 || part === 1 || action === 'move' || action === 'stop') return null;
  const from = { x, y };
  return isSpell(action)
    ? { ...ahead(event), kind: action, walker, from, part }
    : { x, y, kind: 'puff', walker, from, part };
}

const struck = (position: number, step: number) => between(position, step + STRIKE, step + STRIKE + 0.35);

export function childPose(child: Child, { position, time }: Moment): ChildPose {
  const { sack, free, present } = child.steps;
  const own = time + 20 * scatter(child.x, child.y);
  const [sacked, freed] = [struck(position, sack), struck(position, free)];
  const inSack = sacked - freed;
  const gifted = struck(position, present) > 0;
  const startled = position > sack - 2 && sacked < 1;
  const cheering = gifted || (freed > 0 && position < free + 8);
  const jump = (step: number) => 0.35 * arch(between(position, step + STRIKE, step + 1));
  const arms = cheering ? 2.1 + 0.25 * Math.sin(own * 9) : startled ? 1.7 : 0.42 + 0.08 * Math.sin(own * 2);
  const waving = child.kind === 'wizard' && !cheering && !startled;
  // A sack wriggles in short fits.
  const wriggle = 0.1 * Math.sin(own * 13) * clamp(3 * Math.sin(own * 1.4) - 1.6);
  return {
    left: arms,
    right: waving ? 2.05 + 0.45 * Math.sin(own * 7) : arms,
    laughing: cheering,
    hop:
      0.4 * jump(sack) +
      jump(free) +
      0.3 * jump(present) +
      (gifted ? 0.1 * Math.max(0, Math.sin(own * 6)) : 0),
    lean: inSack > 0.5 ? wriggle : 0.03 * Math.sin(own * 1.7),
    size: freed ? pop(freed) : 1 - sacked ** 2,
    sack: freed ? 1 - smooth(2 * freed) : pop(sacked),
  };
}

export const presentSize = ({ step }: Present, { position }: Moment) => pop(struck(position, step));

/** How far south something shuffles, in fields, to let a walker cross its field. */
export function makingWay(thing: Place, walker: Place | null): number {
  if (!walker) return 0;
  return 0.36 * smooth(1.6 * (1 - Math.hypot(thing.x - walker.x, thing.y - walker.y)));
}

export type Look = Thing['kind'] | 'sack';

/** What stands on a field once the spells that are over have worked. A crowd is drawn from this alone. */
export function lookAt(thing: Thing, position: number): Look | null {
  if (thing.kind === 'present') return position >= thing.step + 1 ? 'present' : null;
  return position >= thing.steps.sack + 1 && position < thing.steps.free + 1 ? 'sack' : thing.kind;
}
