// Named bits of view state, such as the chosen agent or the step, that a link carries.
import { type Signal, signal } from '@preact/signals';

export type MarkValues = Record<string, number | string | boolean>;
type Value = MarkValues[string];

export class Marks {
  private readonly marks = new Map<string, { signal: Signal<Value>; initial: Value }>();
  /** A link may open before its view has loaded and named its marks. */
  private given: MarkValues = {};

  get<T extends Value>(name: string, initial: T): Signal<T extends number ? number : T> {
    if (!this.marks.has(name))
      this.marks.set(name, { signal: signal(this.valueFor(name, initial)), initial });
    return this.marks.get(name)!.signal as Signal<T extends number ? number : T>;
  }

  reset(given: MarkValues) {
    this.given = given;
    for (const [name, mark] of this.marks) mark.signal.value = this.valueFor(name, mark.initial);
  }

  /** Numbers are places in one input, such as an agent or a step. Switches are the user's taste, and stay. */
  rewind() {
    this.reset(
      Object.fromEntries(Object.entries(this.changed()).filter(([, value]) => typeof value !== 'number')),
    );
  }

  /** Those that differ from their initial value. */
  changed(): MarkValues {
    const changed = [...this.marks].filter(([, mark]) => mark.signal.peek() !== mark.initial);
    return Object.fromEntries(changed.map(([name, mark]) => [name, whole(mark.signal.peek())]));
  }

  private valueFor(name: string, initial: Value): Value {
    const value = this.given[name];
    return typeof value === typeof initial ? whole(value!) : initial;
  }
}

const whole = (value: Value) => (typeof value === 'number' ? Math.max(-1, Math.floor(value)) : value);
