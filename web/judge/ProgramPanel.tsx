// "Test a program": a pasted Python program is run until it fails, and the failure is explained.
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Workspace } from '../state/workspace';
import { Button, chooseFiles } from '../ui/Button';
import { DraftsButton, NotStored } from '../ui/Drafts';
import { ClassTable } from './ClassTable';
import './judge.css';
import { More } from './More';
import { Report } from './Report';
import { type Tester, testerOf } from './tester';

const EXAMPLES = import.meta.glob<string>('./examples/*.py', {
  query: '?raw',
  import: 'default',
  eager: true,
});
const PHASES = { testing: 'Testing', shrinking: 'Shrinking the input', naming: 'Naming the mistake' };

export default function ProgramPanel({ workspace }: { workspace: Workspace }) {
  const tester = testerOf(workspace);
  const { programs, result, marks, notice } = tester;
  const [blank, busy] = [!programs.document.value.text.value.trim(), tester.busy.value];
  const example = EXAMPLES[`./examples/${workspace.puzzle.name}.py`];
  const editor = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => editor.current!.replaceChildren(tester.editor.dom), [tester]);

  function onDrop(event: DragEvent) {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (!files.length) return;
    event.preventDefault();
    void tester.openFiles(files);
  }
  // One button in every state, so that it keeps the focus.
  const action = busy ? (
    <Button icon="stop" onClick={tester.stop}>
      Stop
    </Button>
  ) : blank && example ? (
    <Button icon="play" onClick={() => tester.runText(example)}>
      Try a wrong example
    </Button>
  ) : (
    <Button look="primary" icon="play" disabled={blank} onClick={tester.run} title="Ctrl-Enter">
      Run tests
    </Button>
  );
  return (
    <div class="program" onDrop={onDrop}>
      <div class="row">
        <strong class="grow">Your Python program</strong>
        <DraftsButton shelf={programs} label="Earlier versions" />
        <Button
          look="quiet"
          icon="open"
          onClick={() => chooseFiles((files) => void tester.openFiles(files), true)}
        >
          Files
        </Button>
      </div>
      <div class="editor" ref={editor} />
      <NotStored shelf={programs} />
      <div class="row">
        {action}
        <Progress tester={tester} />
      </div>
      {marks.value.size > 0 && <ClassTable tester={tester} {...marks.value} />}
      <p class="hidden" role="status">
        {notice.value || (result.value && !tester.changesSince(result.value).length && result.value.headline)}
      </p>
      <div class="stack" data-testid="report">
        {notice.value && <p class="note">{notice.value}</p>}
        {result.value && <Report tester={tester} result={result.value} />}
      </div>
      <More tester={tester} />
    </div>
  );
}

function Progress({ tester }: { tester: Tester }) {
  if (!tester.progress.value) return <span class="aside">It runs here, and is sent nowhere.</span>;
  const { file, ask } = tester.progress.value;
  const doing = ask ? PHASES[ask.phase] : 'Starting Python';
  return (
    <label class="program-progress aside grow">
      <span>
        {file && `${file}: `}
        {ask?.total ? `${doing}, ${ask.done + 1} of ${ask.total}` : `${doing}…`}
      </span>
      {ask?.total ? <progress key="counted" value={ask.done} max={ask.total} /> : <progress />}
    </label>
  );
}
