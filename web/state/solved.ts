// One input that Python has read, and the questions that a view puts to it.
import type { Args, Name, PageCalls, Result } from '../engine/calls';
import { Dropped, type engine } from '../engine/engine';
import type { Calls } from '../engine/python/bridge';
import type { Calls as Workbench } from '../engine/python/workbench';
import type { Values } from './content';

export type Python = Pick<typeof engine, 'call' | 'abandon'>;

export type Checked = Result<Workbench, 'check'> & { verdict: 'accepted' | 'wrong' | 'malformed' };

export class Solved<Page extends PageCalls = PageCalls> {
  /** `lifetime` is aborted when Python no longer holds this input. */
  constructor(
    private readonly python: Python,
    readonly summary: Result<Page, 'summary'>,
    readonly notices: string[],
    readonly lifetime: AbortSignal,
  ) {}

  /** Calls a public method of the puzzle's Python `Page`. Rejects with Dropped once the input has changed. */
  ask<N extends Name<Page>>(query: N, args: Args<Page, N>, wanted?: AbortSignal) {
    return this.call('ask', { query, arguments: args as Values }, wanted) as Promise<Result<Page, N>>;
  }

  output(limit: number) {
    return this.call('output', { limit });
  }

  check(output: string, wanted: AbortSignal) {
    return this.call('check', { output }, wanted) as Promise<Checked>;
  }

  private call<N extends Name<Calls>>(method: N, args: Args<Calls, N>, wanted?: AbortSignal) {
    if (this.lifetime.aborted) return Promise.reject(new Dropped());
    return this.python.call(method, args, {
      signal: wanted ? AbortSignal.any([this.lifetime, wanted]) : this.lifetime,
    });
  }
}
