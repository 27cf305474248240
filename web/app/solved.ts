// One input that Python has read, and the questions that a view puts to it.
import { useLayoutEffect, useState } from 'preact/hooks';
import { Dropped, engine, InputFault } from '../engine/engine';
import { say } from '../ui/toast';
import { capitalised } from '../ui/words';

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
    return engine.call(method, args, {
      signal: wanted ? AbortSignal.any([this.lifetime, wanted]) : this.lifetime,
    });
  }
}

/** The end of a promise chain: a dropped call is no news, and bad input is said in a toast. */
export function reportFailure(error: unknown) {
  if (error instanceof InputFault) say(capitalised(error.message));
  else if (!(error instanceof Dropped)) throw error;
}

/**
 * The answer to a query, or undefined until it is there or while `query` is null.
 * While `keep` stays the same, the last answer stands in for the next one, which avoids a flicker.
 */
export function useQuery<T>(
  solved: Solved,
  query: string | null,
  args: object = {},
  keep?: string,
): T | undefined {
  const question = query === null ? null : JSON.stringify([query, args]);
  return useReply(solved, question, (wanted) => solved.ask<T>(query!, args, wanted), keep);
}

/** The verdict on an output, or undefined until it is there or while either argument is null. */
export function useChecked(solved: Solved | null, output: string | null): Checked | undefined {
  return useReply(solved, solved && output, (wanted) => solved!.check(output!, wanted));
}

function useReply<T>(
  solved: Solved | null,
  question: string | null,
  ask: (wanted: AbortSignal) => Promise<T>,
  keep?: string,
): T | undefined {
  const [last, setLast] = useState<{ value: T; solved: Solved | null; question: string; keep?: string }>();
  useLayoutEffect(() => {
    if (question === null) return setLast(undefined);
    const wanted = new AbortController();
    ask(wanted.signal).then((value) => setLast({ value, solved, question, keep }), reportFailure);
    return () => wanted.abort();
  }, [solved, question]);
  if (question === null || !last) return undefined;
  const current = last.solved === solved && last.question === question;
  return current || (keep !== undefined && keep === last.keep) ? last.value : undefined;
}
