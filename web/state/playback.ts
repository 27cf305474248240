// A position in a replay, and the clock that moves it.
import { computed, type ReadonlySignal, signal } from '@preact/signals';

/** A value that can be watched like a signal and set, but that lives somewhere else. */
export interface Handle<T> {
  value: T;
  peek(): T;
}

export class Playback {
  /** The number of steps; the playback bar sets it. */
  readonly length = signal(0);
  readonly playing = signal(false);
  readonly speed = signal(1);
  /** `position` within the replay. It is fractional while playing. */
  readonly at = computed(() => Math.max(0, Math.min(this.position.value, this.length.value)));
  /** The last whole step. */
  readonly step = computed(() => Math.floor(this.at.value));
  /** Steps a second at normal speed. */
  rate = 4;
  /** How many ordinary steps' time the step after this one takes. */
  pace: (step: number) => number = () => 1;
  /** A view that fetches its frames sets this, so that a recording can wait for each. */
  prepare: (position: number) => Promise<unknown> | void = () => {};
  private frame = 0;

  /** `position` may be past the end while a link's replay is still loading. */
  constructor(
    readonly position: Handle<number>,
    readonly blocked: ReadonlySignal<boolean>,
  ) {
    blocked.subscribe((isBlocked) => isBlocked && this.pause());
  }

  seek(position: number) {
    this.pause();
    if (!this.blocked.peek()) this.position.value = Math.max(0, Math.min(position, this.length.peek()));
  }

  /** Plays up to a step, by default the last. From there it starts again. */
  play(until = Infinity) {
    this.pause();
    if (this.blocked.peek()) return;
    const end = () => Math.min(until, this.length.peek());
    if (this.position.peek() >= end()) this.position.value = 0;
    this.playing.value = true;
    let before = performance.now();
    const advance = (now: number) => {
      // A hidden tab gets no frames, and should not find the replay over on its return.
      const seconds = Math.min(Math.max(0, now - before) / 1000, 0.5);
      before = now;
      this.frame = requestAnimationFrame(advance);
      const position = this.after(seconds * this.rate * this.speed.peek(), end());
      if (position === end()) this.pause();
      this.position.value = position;
    };
    this.frame = requestAnimationFrame(advance);
  }

  private after(time: number, end: number): number {
    let position = this.position.peek();
    while (position < end) {
      const step = Math.floor(position);
      const needed = (step + 1 - position) * this.pace(step);
      if (time < needed) return Math.min(end, position + time / this.pace(step));
      [position, time] = [step + 1, time - needed];
    }
    return end;
  }

  pause() {
    if (this.playing.peek()) cancelAnimationFrame(this.frame);
    this.playing.value = false;
  }

  toggle = () => (this.playing.peek() ? this.seek(Math.round(this.at.peek())) : this.play());
}
