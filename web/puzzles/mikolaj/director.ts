// Runs the show as the contest asks: a press starts each act, and the end comes a while after the last.
import { computed, effect, signal } from '@preact/signals';
import { dark } from '../../ui/theme';
import type { Handle, Playback } from '../../state/playback';
import { reducedMotion, runClock, time } from './clock';
import type { Weather } from './colours';
import type { Setting } from './poses';
import type { Action, Show } from './show';

export type Phase = 'waiting' | 'walking' | 'paused' | 'closing' | 'over';

const MOVES_A_SECOND = 6;
/** How many moves' time each event takes. */
const PACES: Record<Action, number> = {
  move: 1,
  appear: 6,
  vanish: 6,
  stop: 1,
  sack: 5,
  free: 5,
  present: 6,
};
const LONGEST_ACT_SECONDS = 180;

export class Director {
  readonly weather = computed<Weather>(() => (dark.value ? 'night' : 'day'));
  readonly act = computed(() => this.show.actAt(this.playback.at.value));
  readonly phase = computed<Phase>(() => {
    if (this.stopped.value) return this.over.value ? 'over' : 'closing';
    if (this.playback.playing.value) return 'walking';
    return this.playback.at.value === this.act.value.start ? 'waiting' : 'paused';
  });
  private readonly stopped = computed(() => this.playback.at.value >= this.show.length);
  private readonly over = signal(false);

  constructor(
    readonly show: Show,
    readonly playback: Playback,
    private readonly showsWalk: Handle<boolean>,
  ) {}

  /** Returns the way to stop. */
  run(): () => void {
    this.playback.pace = (step) => PACES[this.show.event(step).action];
    const stops = [
      effect(() => (reducedMotion.value ? undefined : runClock())),
      effect(() => {
        this.over.value = false;
        if (!this.stopped.value) return;
        const timer = setTimeout(() => (this.over.value = true), 1000 * this.show.summary.endingSeconds);
        return () => clearTimeout(timer);
      }),
      () => this.playback.pause(),
    ];
    return () => stops.forEach((stop) => stop());
  }

  /** A key, a click or a tap. During a walk, and once Mikołaj has stopped, it does nothing. */
  press = () => {
    const phase = this.phase.peek();
    if (phase === 'waiting' || phase === 'paused') this.playback.play(this.act.peek().end);
  };

  rewind = () => this.playback.seek(0);

  /** Moves a second. Seen whole, a large board is walked faster, or an act would take hours. */
  rate(closeUp: boolean): number {
    const { width, height, children } = this.show;
    const moves = width * height + PACES.present * children.length;
    return closeUp ? MOVES_A_SECOND : Math.max(MOVES_A_SECOND, moves / LONGEST_ACT_SECONDS);
  }

  /** Reading it subscribes to every change of the picture. With reduced motion, walkers go field by field. */
  setting(): Setting {
    const { show, playback } = this;
    const moment = reducedMotion.value
      ? { position: playback.step.value, time: 0 }
      : { position: playback.at.value, time: time.value };
    return { ...moment, show, weather: this.weather.value, showsWalk: this.showsWalk.value };
  }
}
