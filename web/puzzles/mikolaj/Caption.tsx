// The line under the scene that says what comes next, and the curtain that ends the show.
import type { ComponentChildren } from 'preact';
import type { Director } from './director';
import { Portrait } from './flat/Portrait';
import { caption, ROLES } from './words';

export function Caption({ director, children }: { director: Director; children: ComponentChildren }) {
  const [phase, { walker }] = [director.phase.value, director.act.value];
  const [headline, aside] = caption(phase, walker);
  const busy = phase === 'walking' || phase === 'closing';
  const action = {
    waiting: ROLES[walker].call,
    paused: 'Go on',
    over: 'Play again',
    walking: 'Walking…',
    closing: 'Goodbye!',
  };
  return (
    <div class="caption">
      <Portrait of={walker} />
      <p role="status" data-testid="caption">
        <strong>{headline}</strong> <span>{aside}</span>
      </p>
      {/* Never `disabled`, which would drop the keyboard's focus in every act. */}
      <button
        type="button"
        class="button primary"
        aria-disabled={busy}
        onClick={phase === 'over' ? director.rewind : director.press}
      >
        {action[phase]}
      </button>
      {children}
    </div>
  );
}

export const Curtain = ({ director }: { director: Director }) =>
  director.phase.value === 'over' ? (
    <div class="curtain" data-testid="curtain" aria-hidden="true">
      <i />
      <b>The End</b>
      <i />
    </div>
  ) : null;
