// What programs are tested on: a built-in puzzle, or the user's own problem.
import { batch } from '@preact/signals';
import type { Values } from '../state/content';
import type { About } from '../state/puzzle';
import type { Shelf } from '../state/shelf';
import type { Workspace } from '../state/workspace';
import { say } from '../ui/toast';

export interface Failure {
  input: string;
  output: string;
  /** The problem as it was for the test. */
  problem: Values;
  turn?: number | null;
}

export interface Subject {
  /** Part of stored keys and of file names. */
  name: string;
  /** Null for the user's own problem. */
  puzzle: About | null;
  /** The open one is what "Run on this input" uses. */
  inputs: Shelf;
  /** All of the problem that a result depends on. It reads signals. */
  basis: () => Values;
  forPython: () => { puzzle: string; options: Values; files: Record<string, string> };
  /** Makes a failing input the open one, because the user asked. The old one is kept. */
  open: (failure: Failure) => void;
  /** The same unasked, which leaves no draft and moves no focus. */
  show: (failure: Failure) => void;
}

export function puzzleSubject(workspace: Workspace): Subject {
  const { inputs, answer, panel, puzzle } = workspace;
  const contentOf = ({ input, output, problem, turn = null }: Failure) => ({
    text: input,
    options: problem,
    attachments: { ...(output && { answer: output }) },
    view: { ...(turn !== null && { step: turn }) },
  });
  return {
    name: puzzle.name,
    puzzle,
    inputs,
    basis: () => workspace.options,
    forPython: () => ({ puzzle: puzzle.name, options: workspace.options, files: {} }),
    show: (failure) => void (panel.peek() === 'program' && inputs.show(contentOf(failure))),
    open(failure) {
      if (answer.peek().trim() && answer.peek() !== failure.output && inputs.drafts.idOf(workspace.document))
        say('The answer that was pasted is kept with its input, under Drafts.');
      batch(() => {
        inputs.add(contentOf(failure));
        panel.value = failure.output.trim() ? 'answer' : 'result';
      });
      // The button that had the focus is now hidden.
      document.getElementById(`tab-${panel.value}`)?.focus();
    },
  };
}
