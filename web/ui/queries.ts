// Questions to Python, as hooks.
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Args, Name, PageCalls } from '../engine/calls';
import { Dropped, InputFault } from '../engine/engine';
import type { Checked, Solved } from '../state/solved';
import { say } from './toast';
import { capitalised } from './words';

/** The end of a promise chain: a dropped call is no news, and bad input is said in a toast. */
export function reportFailure(error: unknown) {
  if (error instanceof InputFault) say(capitalised(error.message));
  else if (!(error instanceof Dropped)) throw error;
}

/**
 * The answer to a query, or undefined until it is there. A null `query` asks nothing.
 * While `keep` stays the same, the last answer stands in for the next one, which avoids a flicker.
 */
export function useQuery<Page extends PageCalls, N extends Name<Page>>(
  solved: Solved<Page>,
  query: N | null,
  args: Args<Page, N>,
  keep?: string,
) {
  return useKeptQuery(solved, query, args, keep).value;
}

/** Also tells a true answer from a stand-in, on which no further question may be built. */
export function useKeptQuery<Page extends PageCalls, N extends Name<Page>>(
  solved: Solved<Page>,
  query: N | null,
  args: Args<Page, N>,
  keep?: string,
) {
  const question = query === null ? null : JSON.stringify([query, args]);
  return useReply(solved, question, (wanted) => solved.ask(query!, args, wanted), keep);
}

/** The verdict on an output, or undefined until it is there or while either argument is null. */
export function useChecked(solved: Solved | null, output: string | null): Checked | undefined {
  return useReply(solved, solved && output, (wanted) => solved!.check(output!, wanted)).value;
}

function useReply<T>(
  solved: object | null,
  question: string | null,
  ask: (wanted: AbortSignal) => Promise<T>,
  keep?: string,
): { value?: T; isCurrent: boolean } {
  const [last, setLast] = useState<{ value: T; solved: object | null; question: string; keep?: string }>();
  useLayoutEffect(() => {
    if (question === null) return;
    const wanted = new AbortController();
    ask(wanted.signal).then((value) => setLast({ value, solved, question, keep }), reportFailure);
    return () => wanted.abort();
  }, [solved, question]);
  const isCurrent = last?.solved === solved && last.question === question;
  return isCurrent || (keep !== undefined && keep === last?.keep)
    ? { value: last?.value, isCurrent }
    : { isCurrent };
}
