import { useSignal } from '@preact/signals';
import { useLayoutEffect } from 'preact/hooks';
import { JudgedResults } from '../judge/JudgedResults';
import { puzzleNamed } from '../puzzles/registry';
import { Lazy } from '../ui/Lazy';
import { Results } from '../ui/Results';
import { Stage } from '../ui/Stage';
import { toast } from '../ui/toast';
import { Banners } from './Banners';
import { Header } from './Header';
import { InputPanel } from './InputPanel';
import { editorOf } from './inputEditor';
import { openFiles } from './opening';
import { current, leaveProblemLink, ownProblem } from './navigation';
import type { Workspace } from '../state/workspace';

const loadProblemPage = async () => (await import('../judge/problem/ProblemPage')).default;

export function App() {
  const [workspace, own] = [current.value, ownProblem.value];
  const dragging = useFileDrop();
  useLayoutEffect(listenForUndo, []);
  return (
    <>
      <Header workspace={own ? null : workspace} />
      <main class={dragging.value ? 'dropping' : ''}>
        <Banners workspace={workspace} />
        {own ? (
          <Lazy load={loadProblemPage} props={{ link: own.link, onLeaveLink: leaveProblemLink }} />
        ) : (
          <div class="panels" key={workspace.puzzle.name}>
            <InputPanel workspace={workspace} />
            <PuzzleView workspace={workspace} />
          </div>
        )}
      </main>
      <div class="toast" role="status">
        {toast.value && <p>{toast.value}</p>}
      </div>
    </>
  );
}

function PuzzleView({ workspace }: { workspace: Workspace }) {
  const { solved, status } = workspace.solving;
  if (solved.value)
    return (
      <Lazy load={puzzleNamed(workspace.puzzle.name)!.loadView} props={{ workspace, solved: solved.value }} />
    );
  return (
    <>
      <Stage workspace={workspace}>
        <p class="empty">
          {status.value === 'solving' ? 'Solving…' : 'The board appears when the input can be read.'}
        </p>
      </Stage>
      {workspace.puzzle.judged ? <JudgedResults workspace={workspace} /> : <Results workspace={workspace} />}
    </>
  );
}

/** A file dropped anywhere is an input, unless a part of the page has taken it with `preventDefault`. */
function useFileDrop() {
  const dragging = useSignal(false);
  useLayoutEffect(() => {
    addEventListener('dragover', (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      dragging.value =
        !ownProblem.peek() &&
        !(event.target instanceof Element && event.target.closest('.pane-answer, .pane-program'));
    });
    addEventListener('dragleave', (event) => void (event.relatedTarget || (dragging.value = false)));
    addEventListener('drop', () => (dragging.value = false), { capture: true });
    addEventListener('drop', (event) => {
      const files = [...(event.dataTransfer?.files ?? [])];
      const inEditor =
        event.target instanceof Node && editorOf(current.peek()).view.dom.contains(event.target);
      if (!files.length || (event.defaultPrevented && !inEditor)) return;
      event.preventDefault();
      if (!ownProblem.peek()) void openFiles(current.peek(), files);
    });
  }, []);
  return dragging;
}

/** Painting is undone with the same keys as typing, wherever the focus is. */
function listenForUndo() {
  addEventListener('keydown', (event) => {
    const typing =
      event.target instanceof Element &&
      event.target.closest('[type=text], [type=number], textarea, [contenteditable], dialog');
    const key = event.key.toLowerCase();
    if (
      typing ||
      event.defaultPrevented ||
      ownProblem.peek() ||
      !(event.ctrlKey || event.metaKey) ||
      !['y', 'z'].includes(key)
    )
      return;
    event.preventDefault();
    current.peek().inputs[key === 'y' || event.shiftKey ? 'redo' : 'undo']();
  });
}
