// The state of one puzzle's "Test a program" tab. It outlives the panel, so a test goes on out of sight.
import { batch, computed, type Signal, signal } from '@preact/signals';
import { readText } from '../app/files';
import type { Workspace } from '../app/workspace';
import { Dropped, InputFault } from '../engine/engine';
import { keptText } from '../keep/storage';
import type { Values } from '../puzzles/types';
import { capitalised } from '../ui/words';
import { ProgramEditor } from './editor';
import { type Bench, judge, type Result, type Submission } from './results';
import type { Ask } from './sandbox/messages';

/** More than the command line's, since Python in a browser is slower. */
const DEFAULT_SECONDS = 5;
const MOST_PROGRAM_BYTES = 2 ** 20;

async function submissionOf(file: File): Promise<Submission> {
  const runnable = /\.py$/i.test(file.name) && file.size <= MOST_PROGRAM_BYTES;
  return { file: file.name, program: runnable ? await readText(file) : null };
}

export class Tester {
  readonly program: Signal<string>;
  readonly editor: ProgramEditor;
  readonly plan = signal<Values>({});
  readonly seconds = signal(DEFAULT_SECONDS);
  /** Set while a test runs. `ask` is null until the sandbox has started. */
  readonly progress = signal<{ file: string; ask: Ask | null } | null>(null);
  readonly busy = computed(() => this.progress.value !== null);
  /** The result that is shown in full. */
  readonly result = signal<Result | null>(null);
  /** A class's results so far, and how many files it has. */
  readonly marked = signal<{ results: Result[]; size: number } | null>(null);
  readonly notice = signal('');
  private running: AbortController | null = null;

  constructor(readonly workspace: Workspace) {
    this.program = keptText(`program/${workspace.puzzle.name}`);
    this.editor = new ProgramEditor(this.program, this.run);
  }

  get bench(): Bench {
    const { puzzle, options } = this.workspace;
    return { puzzle: puzzle.name, options, plan: this.plan.value, seconds: this.seconds.value };
  }

  run = () => {
    const program = this.program.peek();
    if (program.trim()) void this.test([{ file: '', program }], false);
  };

  stop = () => {
    this.running?.abort();
    this.running = null;
    this.progress.value = null;
    this.notice.value = 'Stopped.';
  };

  runText(program: string) {
    this.editor.replace(program);
    this.run();
  }

  /** One file goes into the editor, and several are marked as a class. */
  async openFiles(files: File[]) {
    if (files.length > 1) return this.markClass(files);
    const { file, program } = await submissionOf(files[0]!);
    if (program !== null) return this.runText(program);
    this.notice.value = `${file} is not a Python file (.py) of at most 1 MB. See “Another language” below.`;
  }

  async markClass(files: File[]) {
    const sorted = files.toSorted((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
    return this.test(await Promise.all(sorted.map(submissionOf)), true);
  }

  /** The draft that was open is kept. */
  openOnBoard({ options }: Result, input: string, output: string) {
    batch(() => {
      this.workspace.open({ text: input }, { options, draft: 'new' });
      this.workspace.answer.value = output;
      this.workspace.panel.value = output.trim() ? 'answer' : 'result';
    });
    // The button that had the focus is now hidden.
    document.getElementById(`tab-${this.workspace.panel.value}`)?.focus();
  }

  private async test(submissions: Submission[], wholeSet: boolean) {
    this.stop();
    const { signal } = (this.running = new AbortController());
    const [bench, size, results] = [this.bench, submissions.length, [] as Result[]];
    this.notice.value = '';
    this.result.value = null;
    if (wholeSet) this.marked.value = { results: [], size };
    try {
      for (const submission of submissions) {
        const onAsk = (ask: Ask | null) => (this.progress.value = { file: submission.file, ask });
        onAsk(null);
        const judged = await judge(submission, bench, { signal, onAsk, wholeSet });
        results.push({ ...judged, ...submission, options: bench.options });
        if (wholeSet) this.marked.value = { results: [...results], size };
        else this.result.value = results[0]!;
      }
    } catch (error) {
      if (signal.aborted) return;
      if (error instanceof InputFault) this.notice.value = `${capitalised(error.message)}.`;
      else if (error instanceof Dropped) this.notice.value = 'The test was interrupted. Run it again.';
      else throw error;
    } finally {
      if (!signal.aborted) this.progress.value = null;
    }
  }
}

const testers = new WeakMap<Workspace, Tester>();

export function testerOf(workspace: Workspace): Tester {
  if (!testers.has(workspace)) testers.set(workspace, new Tester(workspace));
  return testers.get(workspace)!;
}
