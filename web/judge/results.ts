// What `pysolver.judge.page` answers, and one program's whole test.
import { engine } from '../engine/engine';
import type { Values } from '../state/content';
import { isRecord } from '../state/storage';
import type { Ask } from './sandbox/messages';
import { Sandbox } from './sandbox/sandbox';

/** Python's `judge.diagnose.Named`. */
export interface Named {
  name: string;
  description: string;
  input: string;
  turn: number | null;
}

/** Python's `judge.stress.Outcome`. */
export interface Outcome {
  verdict: string;
  passed: number;
  tests: number;
  input: string | null;
  expected: string | null;
  actual: string | null;
  errors: string;
  findings: string[];
  hints: string[];
  caveat: string;
  diagnosis: Named[];
}

/** What a program is tested with. */
export interface Bench {
  puzzle: string;
  options: Values;
  plan: Values;
  seconds: number;
}

export interface Submission {
  file: string;
  /** Null if the file is not a Python program. */
  program: string | null;
}

interface Judged {
  outcome: Outcome;
  headline: string;
  /** Its row of the CSV file. */
  mark: object;
}

export type Result = Judged & Submission;

export const isResult = ({ file, headline, outcome }: Values) =>
  [file, headline].every((text) => typeof text === 'string') &&
  isRecord(outcome) &&
  typeof outcome.errors === 'string' &&
  [outcome.findings, outcome.hints, outcome.diagnosis].every(Array.isArray);

export const askJudge = <T>(query: string, args: object, signal?: AbortSignal) =>
  engine.call<T>('judge', { query, arguments: args }, { signal });

interface Watch {
  signal: AbortSignal;
  onAsk: (ask: Ask) => void;
  /** Whether to go on after the first failure, so that the number of passed tests is a mark. */
  wholeSet: boolean;
}

/** Python decides each input, and the sandbox runs the program on it. */
export async function judge({ file, program }: Submission, bench: Bench, watch: Watch): Promise<Judged> {
  const { signal } = watch;
  const unfit = (verdict: string, reason: string, errors = '') =>
    askJudge<Judged>('unfit', { file, verdict, reason, errors }, signal);
  if (program === null)
    return unfit(
      'skipped',
      'The page runs only Python files of at most 1 MB. The command line takes C and C++ too.',
    );
  type Step = Judged | { job: number; ask: Ask };
  let step = await askJudge<Step>('start', { ...bench, file, whole_set: watch.wholeSet }, signal);
  const sandbox = new Sandbox(program, signal);
  try {
    const { ending, cause, errors } = await sandbox.load();
    if (ending === 'compile-error') return await unfit(ending, cause, errors);
    if (ending !== 'finished') return await unfit('unjudged', `The program could not be run: ${cause}.`);
    while ('ask' in step) {
      watch.onAsk(step.ask);
      step = await askJudge<Step>('step', { job: step.job, run: await sandbox.run(step.ask) }, signal);
    }
    return step;
  } finally {
    sandbox.dispose();
  }
}
