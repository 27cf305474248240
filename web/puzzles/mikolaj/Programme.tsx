// The three acts and how far each has come: the show as text.
import { capitalised, counted, figure } from '../../ui/words';
import type { Director } from './director';
import { Portrait } from './flat/Portrait';
import type { Act } from './show';
import { aboutCast, ROLES } from './words';

export function Programme({ director, seed }: { director: Director; seed: number | null }) {
  const { show } = director;
  return (
    <div class="programme">
      <p class="aside">
        {capitalised(aboutCast(show))} on {show.width} × {show.height} fields
        {seed !== null && `, from seed ${seed}`}. Each walk takes {counted(show.moves, 'move')}.
      </p>
      <ol aria-label="Acts">
        {show.acts.map((act) => (
          <li key={act.walker}>
            <ActButton director={director} act={act} />
          </li>
        ))}
      </ol>
    </div>
  );
}

function ActButton({ director: { show, playback, act: current }, act }: { director: Director; act: Act }) {
  const reached = Math.min(act.end, Math.max(act.start, playback.step.value));
  const spells = show.spellsBy(reached) - show.spellsBy(act.start);
  const { name, done } = ROLES[act.walker];
  return (
    <button
      type="button"
      title="Go to the start of this act"
      aria-current={act === current.value ? 'step' : undefined}
      style={{ '--done': (reached - act.start) / (act.end - act.start) }}
      onClick={() => playback.seek(act.start)}
    >
      <Portrait of={act.walker} />
      <strong>{name}</strong>{' '}
      <span>
        {figure(spells)} of {figure(show.children.length)} {done}
      </span>
    </button>
  );
}
