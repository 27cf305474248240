// What Python has to say about the input, and how far it has got.
import { engine } from '../engine/engine';
import type { Fault } from '../engine/messages';
import { puzzleNamed } from '../puzzles/registry';
import { Button } from '../ui/Button';
import { capitalised } from '../ui/words';
import { explained } from '../ui/controlNames';
import { NotStored } from '../ui/Drafts';
import { editorOf } from './inputEditor';
import { carryTo } from './navigation';
import type { Workspace } from '../state/workspace';

function placed({ line, column, message }: Fault): string {
  if (line === null) return capitalised(message);
  return `Line ${line}${column === null ? '' : `, column ${column}`}: ${message}`;
}

export function InputNotes({ workspace }: { workspace: Workspace }) {
  const { solving, document, inputs, puzzle } = workspace;
  const fault = solving.fault.value;
  const other = puzzleNamed(solving.betterFit.value);
  const notices = fault || solving.stuck.value ? [] : (solving.solved.value?.notices ?? []);
  return (
    <div class={`input-notes ${solving.status.value === 'solving' ? 'outdated' : ''}`}>
      {other && (
        <div class="note warning">
          <p>This looks like an input for {other.title}.</p>
          <Button look="primary" onClick={() => carryTo(other)}>
            Switch to {other.title}
          </Button>
        </div>
      )}
      {fault && (
        <div class="note danger">
          <p role="alert">{explained(placed(fault), puzzle)}</p>
          {fault.line !== null && fault.option === null && !document.file.value && (
            <Button onClick={() => editorOf(workspace).goTo(fault)}>Go there</Button>
          )}
        </div>
      )}
      <NotStored shelf={inputs} />
      {notices.length > 0 && (
        <ul class="notices" data-testid="notices" aria-label="Notices" tabIndex={0}>
          {notices.map((notice) => (
            <li key={notice}>{explained(capitalised(notice), puzzle)}</li>
          ))}
        </ul>
      )}
    </div>
  );
}

export function Progress({ workspace }: { workspace: Workspace }) {
  const [status, work] = [workspace.solving.status.value, engine.work.value];
  const loading = !engine.ready.value && !engine.failure.value;
  const words = { solving: 'Solving…', solved: 'Solved', faulty: 'Not solved', stopped: 'Stopped' }[status];
  const stopped = status === 'stopped' && !engine.failure.value;
  return (
    <div class="progress" data-testid="status">
      <span role="status" class={`state ${work || loading ? 'solving' : status}`}>
        {work ? 'Working…' : loading && !stopped ? 'Loading Python…' : words}
      </span>
      {(work || (loading && !stopped)) &&
        (work?.done == null ? (
          <progress key="endless" aria-label="Progress" />
        ) : (
          <progress aria-label="Progress" value={work.done} />
        ))}
      {work && (
        <Button icon="stop" onClick={() => engine.stop()}>
          Stop
        </Button>
      )}
      {stopped && <Button onClick={workspace.solve}>Solve again</Button>}
    </div>
  );
}
