// The result's panel: how the game ends, the hero and the log at the turn on show, and every turn.
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Solved } from '../../state/solved';
import { useQuery } from '../../ui/queries';
import type { Playback } from '../../state/playback';
import { Button } from '../../ui/Button';
import { VirtualList } from '../../ui/VirtualList';
import { counted, figure } from '../../ui/words';
import { HeroCard } from './HeroCard';
import { type Calls, type Command, KIND_COLOURS, kindOf } from './model';

interface Props {
  solved: Solved<Calls>;
  playback: Playback;
}

const BLOCK = 100;
const DIRECTIONS = { L: 'left', R: 'right', U: 'up', D: 'down' };

export function Ending({ solved: { summary }, playback }: Props) {
  const { outcome, killer, played } = summary;
  const headline = {
    won: 'The hero wins',
    killed: `Killed by ${killer}`,
    unfinished: 'The commands run out',
  };
  return (
    <p class={`rpg-ending ${outcome}`} data-testid="ending">
      <strong>{headline[outcome]}</strong>
      <button type="button" title="Go to the last turn" onClick={() => playback.seek(played.length)}>
        after {counted(played.length, 'turn')}
      </button>
    </p>
  );
}

export function TurnOnShow({ solved, playback }: Props) {
  const { summary } = solved;
  const turn = Math.min(playback.step.value, summary.played.length);
  const start = turn - (turn % BLOCK);
  const block = useQuery(solved, 'turns', { start, stop: start + BLOCK });
  // Until the next block arrives, the last turn shown stays up under its own number.
  const shown = useRef(summary.opening);
  const entry = (shown.current = (turn ? block?.[turn - start] : summary.opening) ?? shown.current);
  const log = useRef<HTMLDivElement>(null);
  const [goesOn, setGoesOn] = useState(false);
  function measure() {
    const { scrollHeight, scrollTop, clientHeight } = log.current!;
    setGoesOn(scrollHeight - scrollTop - clientHeight > 8);
  }
  useLayoutEffect(() => ((log.current!.scrollTop = 0), measure()), [entry.turn, entry.log.length]);
  return (
    <div class="rpg-turn">
      <HeroCard hero={entry.hero} summary={summary} />
      <div
        ref={log}
        onScroll={measure}
        class="rpg-log"
        role="region"
        aria-label="This turn"
        aria-live={playback.playing.value ? 'off' : 'polite'}
        aria-atomic="true"
        tabIndex={0}
      >
        <h2>
          {entry.command
            ? `Turn ${figure(entry.turn)}: ${DIRECTIONS[entry.command as Command]}`
            : 'The start'}
        </h2>
        {entry.log.map((sentence) => (
          <p key={sentence}>{sentence}</p>
        ))}
        {!entry.turn && (
          <p class="aside">Play the game back or pick a turn, and each step is explained here.</p>
        )}
      </div>
      {goesOn && (
        <span class="rpg-more">
          <Button icon="down" onClick={() => log.current!.scrollBy(0, log.current!.clientHeight - 40)}>
            More
          </Button>
        </span>
      )}
    </div>
  );
}

export function TurnList({ solved, playback }: Props) {
  const { summary } = solved;
  const [[start, stop], setRange] = useState([0, 0]);
  const entries = useQuery(solved, 'turns', { start, stop }, 'any') ?? [];
  return (
    <VirtualList
      label="Turns"
      count={summary.path.length}
      rowHeight={26}
      selected={Math.min(playback.step.value, summary.played.length)}
      onSelect={(turn) => playback.seek(turn)}
      onRange={(...range) => setRange(range)}
    >
      {(turn) => {
        const [entry, colour] = [
          entries[turn - (entries[0]?.turn ?? 0)],
          KIND_COLOURS[kindOf(summary, turn)!],
        ];
        return (
          <div class={`rpg-row ${colour ? '' : 'quiet'}`}>
            <span>{turn}</span>
            <code>{entry?.command}</code>
            <i style={{ background: colour }} />
            <span>{entry?.brief}</span>
            <span>{entry && `HP ${entry.hero.hp}`}</span>
          </div>
        );
      }}
    </VirtualList>
  );
}
