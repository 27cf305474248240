// "Test a program", for a built-in puzzle.
import type { Workspace } from '../state/workspace';
import { puzzleSubject } from './subject';
import { Tester } from './tester';
import { Workbench } from './Workbench';

const EXAMPLES = import.meta.glob<string>('./examples/*.py', {
  query: '?raw',
  import: 'default',
  eager: true,
});
const testers = new WeakMap<Workspace, Tester>();

export default function ProgramPanel({ workspace }: { workspace: Workspace }) {
  if (!testers.has(workspace))
    testers.set(workspace, new Tester(workspace.surroundings.store, puzzleSubject(workspace)));
  return (
    <Workbench
      tester={testers.get(workspace)!}
      example={EXAMPLES[`./examples/${workspace.puzzle.name}.py`]}
    />
  );
}
