// Python's events, indexed so that any moment of the show can be looked up at once.
// Event n plays while the position runs from n to n + 1.

import type { Names, Summary } from '../../engine/python/mikolaj';

export type * from '../../engine/python/mikolaj';
export type Walker = Names['walkers'][number];
export type Action = Names['actions'][number];
export type Spell = Extract<Action, 'sack' | 'free' | 'present'>;
export type Facing = keyof typeof STEPS;
export type Kind = Names['kinds'][string];

/** In fields, from 0, from the top left. */
export interface Place {
  x: number;
  y: number;
}

export interface ShowEvent extends Place {
  walker: Walker;
  action: Action;
  facing: Facing;
}

export interface Act {
  walker: Walker;
  start: number;
  end: number;
  /** Where the walk starts, turns and ends. */
  corners: (Place & { step: number })[];
}

export interface Child extends Place {
  kind: Kind;
  /** The event at which each spell reaches this child. */
  steps: Record<Spell, number>;
}

export interface Present extends Place {
  kind: 'present';
  step: number;
  wrapping: number;
}

export type Thing = Child | Present;

export const STEPS = { N: [0, -1], E: [1, 0], S: [0, 1], W: [-1, 0] } as const;

export const isSpell = (action: Action): action is Spell =>
  action === 'sack' || action === 'free' || action === 'present';

export const ahead = ({ x, y, facing }: ShowEvent): Place => ({
  x: x + STEPS[facing][0],
  y: y + STEPS[facing][1],
});

export class Show {
  readonly width: number;
  readonly height: number;
  readonly length: number;
  readonly acts: Act[] = [];
  readonly children: Child[] = [];
  readonly presents: Present[] = [];
  /** The events that are spells, in order. */
  readonly spells: number[] = [];
  private readonly things: (Thing | undefined)[];

  constructor(readonly summary: Summary) {
    [this.width, this.height, this.length] = [summary.width, summary.height, summary.places.length];
    this.things = [...summary.fields].map((symbol, field) => {
      const kind = summary.names.kinds[symbol];
      if (!kind) return undefined;
      const child = { ...this.place(field), kind, steps: { sack: 0, free: 0, present: 0 } };
      this.children.push(child);
      return child;
    });
    for (let step = 0; step < this.length; step++) this.note(this.event(step), step);
  }

  /** In each walk. */
  get moves(): number {
    // An act also has its entrance, its exit and a spell for each child.
    return this.acts[0]!.end - 2 - this.children.length;
  }

  /** Too large to enjoy all at once, so a close view goes along with the walker. */
  get isLarge(): boolean {
    return Math.max(this.width, this.height) > 24;
  }

  private note(event: ShowEvent, step: number) {
    const { walker, action, x, y } = event;
    if (action === 'appear') this.acts.push({ walker, start: step, end: step, corners: [] });
    const act = this.acts.at(-1)!;
    act.end = step + 1;
    if (isSpell(action)) {
      this.spells.push(step);
      this.childOf(event).steps[action] = step;
    } else if (action !== 'vanish' && action !== 'stop') {
      const beforeLast = act.corners.at(-2);
      if (beforeLast && (beforeLast.x === x || beforeLast.y === y)) act.corners.pop();
      act.corners.push({ x, y, step });
    }
    if (action === 'present') {
      const present: Present = { ...ahead(event), kind: 'present', step, wrapping: this.presents.length };
      this.presents.push(present);
      this.things[this.field(present)] = present;
    }
  }

  place(field: number): Place {
    return { x: field % this.width, y: Math.floor(field / this.width) };
  }

  field({ x, y }: Place): number {
    return y * this.width + x;
  }

  event(step: number): ShowEvent {
    const { names, walkers, actions, facings, places } = this.summary;
    return {
      x: places[step]! % this.width,
      y: Math.floor(places[step]! / this.width),
      walker: names.walkers[walkers[step]!]!,
      action: names.actions[actions[step]!]!,
      facing: names.facings[facings[step]!]!,
    };
  }

  /** The child who stands there, or the present that will. */
  thingAt(place: Place): Thing | undefined {
    return this.things[this.field(place)];
  }

  /** Whom a spell is for. */
  childOf(spell: ShowEvent): Child {
    return this.thingAt(spell.action === 'present' ? spell : ahead(spell)) as Child;
  }

  /** The act that is under way or comes next; at the very end, the last one. */
  actAt(position: number): Act {
    return this.acts.find((act) => position < act.end) ?? this.acts.at(-1)!;
  }

  /** How many spells are over. */
  spellsBy(position: number): number {
    let [low, high] = [0, this.spells.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.spells[middle]! + 1 <= position) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
