import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import { IconButton } from './Button';
import { NumberBox } from './controls';
import type { Playback } from '../state/playback';
import { focusBoard, isTaken } from './keys';
import { figure } from './words';

/** An event's place on the slider. `colour` is any CSS colour. */
export interface Tick {
  at: number;
  colour?: string;
}

interface PlaybackBarProps {
  playback: Playback;
  /** Undefined while the replay is loading. */
  length: number | undefined;
  /** In order of `at`. */
  ticks?: Tick[];
  unit?: string;
  /** Steps a second at normal speed; by default a long replay takes about 20 seconds. */
  rate?: number;
  /** Whether Space and the arrow keys work anywhere that they mean nothing else. */
  keys?: boolean;
  /** A read-out, such as a clock. */
  children?: ComponentChildren;
}

const SPEEDS = [0.25, 0.5, 1, 2, 4, 16];
const TICK_SLOTS = 300;
const NO_TICKS: Tick[] = [];

export function PlaybackBar({
  playback,
  length,
  ticks = NO_TICKS,
  unit = 'Step',
  rate,
  keys = true,
  children,
}: PlaybackBarProps) {
  useLayoutEffect(() => {
    if (length === undefined) return;
    playback.length.value = length;
    playback.rate = rate ?? Math.max(4, length / 20);
  }, [playback, length, rate]);
  useLayoutEffect(() => (keys ? listenForKeys(playback) : undefined), [playback, keys]);

  const [step, last, playing] = [playback.step.value, playback.length.value, playback.playing.value];
  const drawnTicks = useMemo(() => <Ticks ticks={ticks} length={last} />, [ticks, last]);
  const earlier = () => playback.seek(ticks.findLast(({ at }) => at < step)?.at ?? 0);
  const later = () => playback.seek(ticks.find(({ at }) => at > step)?.at ?? last);
  const name = unit.toLowerCase();
  return (
    <div class="playback" role="group" aria-label="Playback" inert={playback.blocked.value}>
      <div class="playback-buttons">
        <IconButton icon="previous" label="Previous event" onClick={earlier} />
        <IconButton icon="left" label={`Previous ${name}`} onClick={() => playback.seek(step - 1)} />
        <span class="play">
          <IconButton
            icon={playing ? 'pause' : 'play'}
            label={playing ? 'Pause' : 'Play'}
            disabled={!last}
            onClick={playback.toggle}
          />
        </span>
        <IconButton icon="right" label={`Next ${name}`} onClick={() => playback.seek(step + 1)} />
        <IconButton icon="next" label="Next event" onClick={later} />
      </div>
      <div class="slider">
        {drawnTicks}
        <input
          type="range"
          aria-label="Playback position"
          max={last}
          value={step}
          style={{ '--done': last ? step / last : 0 }}
          onInput={(event) => playback.seek(event.currentTarget.valueAsNumber)}
        />
      </div>
      <div class="playback-step">
        <span aria-hidden="true">{unit}</span>
        <NumberBox label={unit} value={step} min={0} max={last} onChange={(to) => playback.seek(to)} />
        <span>of {figure(last)}</span>
      </div>
      {children && <div class="playback-read-out">{children}</div>}
      <select
        aria-label="Speed"
        value={playback.speed.value}
        onChange={(event) => (playback.speed.value = +event.currentTarget.value)}
      >
        {SPEEDS.map((speed) => (
          <option key={speed} value={speed}>{`${speed}×`}</option>
        ))}
      </select>
    </div>
  );
}

function Ticks({ ticks, length }: { ticks: Tick[]; length: number }) {
  const slots = new Map(ticks.map((tick) => [Math.round((tick.at / (length || 1)) * TICK_SLOTS), tick]));
  return (
    <div class="ticks" aria-hidden="true">
      {[...slots].map(([slot, { at, colour }]) => (
        <i key={slot} style={{ left: `${Math.min(1, at / (length || 1)) * 100}%`, background: colour }} />
      ))}
    </div>
  );
}

function listenForKeys(playback: Playback) {
  const onKey = (event: KeyboardEvent) => {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if (isTaken(event, 'select, pre')) return;
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (event.key === ' ' && !isTaken(event, 'button, summary, a, [type=checkbox]')) {
      focusBoard();
      playback.toggle();
    } else if (by && !isTaken(event, '[type=range]'))
      playback.seek(playback.step.peek() + by * (event.shiftKey ? 10 : 1));
    else return;
    event.preventDefault();
  };
  addEventListener('keydown', onKey);
  return () => removeEventListener('keydown', onKey);
}
