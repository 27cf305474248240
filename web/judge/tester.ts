// The state of one puzzle's "Test a program" tab. It outlives the panel, so a test goes on out of sight.
import { batch, computed, signal } from '@preact/signals';
import { readText } from '../ui/files';
import type { Workspace } from '../state/workspace';
import { Dropped, InputFault } from '../engine/engine';
import { type Based, Testing } from '../state/testing';
import { explained, PLAN_LABELS } from '../ui/controlNames';
import { say } from '../ui/toast';
import { capitalised } from '../ui/words';
import { programEditor } from './editor';
import { type Ask, type Bench, isResult, judge, type Result, type Submission } from './results';

const MOST_PROGRAM_BYTES = 2 ** 20;

async function submissionOf(file: File): Promise<Submission> {
  const runnable = /\.py$/i.test(file.name) && file.size <= MOST_PROGRAM_BYTES;
  return { file: file.name, program: runnable ? await readText(file) : null };
}

export class Tester extends Testing<Result> {
  readonly editor;
  /** Set while a test runs. `ask` is null until the sandbox has started. */
  readonly progress = signal<{ file: string; ask: Ask | null } | null>(null);
  readonly busy = computed(() => this.progress.value !== null);
  readonly notice = signal('');
  private running: AbortController | null = null;

  constructor(readonly workspace: Workspace) {
    const { surroundings, puzzle } = workspace;
    super(surroundings.store, puzzle.name, () => workspace.options, isResult);
    this.editor = programEditor(this.programs, this.run);
  }

  get bench(): Bench {
    const { puzzle, options } = this.workspace;
    return { puzzle: puzzle.name, options, ...this.settings.value };
  }

  explained = (message: string) => explained(message, this.workspace.puzzle, PLAN_LABELS);

  run = () => {
    const program = this.programs.document.peek().text.peek();
    if (program.trim()) void this.test([{ file: '', program }], false);
  };

  stop = () => {
    this.running?.abort();
    this.running = null;
    this.progress.value = null;
    this.notice.value = 'Stopped.';
  };

  runText(program: string) {
    this.programs.replace({ text: program });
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

  /** The input that was open is kept, with its answer. */
  openOnBoard({ basis }: Based<Result>, text: string, output: string, turn: number | null = null) {
    const { inputs, answer, panel } = this.workspace;
    if (answer.peek().trim() && answer.peek() !== output)
      say('The answer that was pasted is kept with its input, under Drafts.');
    batch(() => {
      inputs.add({
        text,
        options: basis.problem,
        attachments: output ? { answer: output } : {},
        view: turn === null ? {} : { step: turn },
      });
      panel.value = output.trim() ? 'answer' : 'result';
    });
    // The button that had the focus is now hidden.
    document.getElementById(`tab-${this.workspace.panel.value}`)?.focus();
  }

  private async test(submissions: Submission[], wholeSet: boolean) {
    this.stop();
    const { signal } = (this.running = new AbortController());
    const [bench, size, results] = [this.bench, submissions.length, [] as Based<Result>[]];
    const basis = wholeSet ? this.classBasis() : this.basis();
    this.notice.value = '';
    this.result.value = null;
    if (wholeSet) this.marks.value = { results: [], size };
    try {
      for (const submission of submissions) {
        const onAsk = (ask: Ask | null) => (this.progress.value = { file: submission.file, ask });
        onAsk(null);
        const judged = await judge(submission, bench, { signal, onAsk, wholeSet });
        results.push({ ...judged, ...submission, basis });
        if (wholeSet) this.marks.value = { results: [...results], size };
        else this.result.value = results[0]!;
      }
    } catch (error) {
      if (signal.aborted) return;
      if (error instanceof InputFault) this.notice.value = this.explained(`${capitalised(error.message)}.`);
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
