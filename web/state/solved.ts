// One input that Python has read, and the questions that a view puts to it.
import { Dropped, type engine } from '../engine/engine';

export type Python = Pick<typeof engine, 'call' | 'abandon'>;

/** Python's `judge.check.Checked`. */
export interface Checked {
  verdict: 'accepted' | 'wrong' | 'malformed';
  findings: string[];
  hints: string[];
  diagnosis: { name: string; description: string; turn: number | null }[];
  alternatives: boolean;
}

export class Solved<Summary = unknown> {
  /** `lifetime` is aborted when Python no longer holds this input. */
  constructor(
    private readonly python: Python,
    readonly summary: Summary,
    readonly notices: string[],
    readonly lifetime: AbortSignal,
  ) {}

  /** Calls a public method of the puzzle's Python `Page`. Rejects with Dropped once the input has changed. */
  ask<T>(query: string, args: object = {}, wanted?: AbortSignal): Promise<T> {
    return this.call('ask', { query, arguments: args }, wanted);
  }

  output(limit: number): Promise<{ text: string; complete: boolean }> {
    return this.call('output', { limit });
  }

  check(output: string, wanted: AbortSignal): Promise<Checked> {
    return this.call('check', { output }, wanted);
  }

  private call<T>(method: string, args: Record<string, unknown>, wanted?: AbortSignal): Promise<T> {
    if (this.lifetime.aborted) return Promise.reject(new Dropped());
    return this.python.call(method, args, {
      signal: wanted ? AbortSignal.any([this.lifetime, wanted]) : this.lifetime,
    });
  }
}
