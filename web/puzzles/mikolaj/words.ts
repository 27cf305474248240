// What the page says about the show.
import { counted, figure } from '../../ui/words';
import type { Phase } from './director';
import { lookAt } from './poses';
import type { Place, Show, Walker } from './show';

export const ROLES: Record<Walker, Record<'name' | 'call' | 'next' | 'now' | 'done', string>> = {
  devil: {
    name: 'The devil',
    call: 'Call the devil',
    next: 'The devil is coming with his sacks!',
    now: 'The devil puts every child in a sack.',
    done: 'in sacks',
  },
  angel: {
    name: 'The angel',
    call: 'Call the angel',
    next: 'The angel is coming to the rescue!',
    now: 'The angel sets every child free.',
    done: 'set free',
  },
  mikolaj: {
    name: 'Mikołaj',
    call: 'Call Mikołaj',
    next: 'Mikołaj is coming with presents!',
    now: 'Mikołaj conjures a present for every child.',
    done: 'with a present',
  },
};

const PRESS = 'Press any key, or click or tap the scene.';
export const WATCHING_KEYS = 'Any key starts the next act. Shift with the arrow keys looks around.';

/** A headline, and a smaller line under it. */
export function caption(phase: Phase, walker: Walker): [string, string] {
  const { next, now } = ROLES[walker];
  const after = {
    devil: 'The angel comes next.',
    angel: 'Mikołaj comes next.',
    mikolaj: 'This is the last act.',
  };
  const captions: Record<Phase, [string, string]> = {
    waiting: [next, PRESS],
    walking: [now, after[walker]],
    paused: [now, `Paused. ${PRESS}`],
    closing: ['Every child has a present!', 'Mikołaj says goodbye.'],
    over: ['The end.', 'Happy St Nicholas’s Day!'],
  };
  return captions[phase];
}

export function aboutCast({ children }: Show): string {
  const kinds = (['boy', 'girl', 'wizard'] as const).flatMap((kind) => {
    const count = children.filter((child) => child.kind === kind).length;
    return count ? [counted(count, kind)] : [];
  });
  return new Intl.ListFormat('en-GB').format(kinds) || 'no children';
}

export const aboutScene = (show: Show) =>
  `A winter scene of ${figure(show.width)} × ${figure(show.height)} fields, with ${aboutCast(show)}`;

export function aboutField(show: Show, place: Place, position: number): string {
  const thing = show.thingAt(place);
  const look = thing && lookAt(thing, position);
  const what = !thing || !look ? 'snow' : look === 'sack' ? `a ${thing.kind} in a sack` : `a ${look}`;
  return `X ${place.x + 1}, Y ${place.y + 1}: ${what}`;
}
