// What `pysolver.workbench` answers, and one program's whole test.
import { engine } from '../engine/engine';
import type { Values } from '../state/content';
import { isRecord } from '../state/storage';

export interface Ask {
  input: string;
  seconds: number;
  output_limit: number;
  phase: 'testing' | 'shrinking' | 'naming';
  done: number;
  total: number | null;
}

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
  engine.call('judge', { query, arguments: { ...args } }, { signal }) as Promise<T>;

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
  const sandbox = new (await import('./sandbox/sandbox')).Sandbox();
  const [main, language, build] = ['program.py', 'python', 'plain'] as const;
  const given = { program: { name: main, language, files: { [main]: program }, main, build } };
  try {
    while ('ask' in step) {
      watch.onAsk(step.ask);
      const ask = { ...step.ask, ...given, arguments: [], files: {}, collect: [] };
      const { output, ending, errors, cause, seconds } = await sandbox.run(ask, { signal, onWait() {} });
      if (ending === 'compile-error') return await unfit(ending, cause, errors);
      const run = { output, ending, errors, cause, seconds };
      step = await askJudge<Step>('step', { job: step.job, run }, signal);
    }
    return step;
  } finally {
    sandbox.dispose();
  }
}
