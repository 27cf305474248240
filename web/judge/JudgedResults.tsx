// The results of a judged puzzle, with the two ways to test one's own work.
import type { ComponentChildren } from 'preact';
import { useRef } from 'preact/hooks';
import type { Panel, Workspace } from '../state/workspace';
import { Lazy } from '../ui/Lazy';
import { Result } from '../ui/Results';
import { AnswerBox, type Findings } from './AnswerBox';

const TABS: [Panel, string][] = [
  ['result', 'Result'],
  ['answer', 'Check an answer'],
  ['program', 'Test a program'],
];
const loadProgramPanel = async () => (await import('./ProgramPanel')).default;

interface ResultsProps {
  workspace: Workspace;
  /** Shown under the verdict on a pasted answer, in place of the plain list of findings. */
  findings?: Findings;
  /** Shown above the output. */
  children?: ComponentChildren;
}

export function JudgedResults({ workspace, findings, children }: ResultsProps) {
  const { panel } = workspace;
  // Once opened it stays mounted, so that a running test survives a look at another tab.
  const programOpened = useRef(false);
  programOpened.current ||= panel.value === 'program';
  const pane = (name: Panel) => ({
    id: `pane-${name}`,
    class: `pane pane-${name}`,
    hidden: panel.value !== name,
    role: 'tabpanel' as const,
    'aria-labelledby': `tab-${name}`,
  });
  return (
    <section class="results panel" aria-label="Results">
      <Tabs workspace={workspace} />
      <div {...pane('result')}>
        <Result workspace={workspace}>{children}</Result>
      </div>
      <div {...pane('answer')}>
        {panel.value === 'answer' && <AnswerBox workspace={workspace} findings={findings} />}
      </div>
      <div {...pane('program')}>
        {programOpened.current && <Lazy load={loadProgramPanel} props={{ workspace }} />}
      </div>
    </section>
  );
}

function Tabs({ workspace: { panel } }: { workspace: Workspace }) {
  function onKeyDown(event: KeyboardEvent) {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by) return;
    event.preventDefault();
    [panel.value] = TABS.at((TABS.findIndex(([name]) => name === panel.value) + by) % TABS.length)!;
    document.getElementById(`tab-${panel.value}`)?.focus();
  }
  return (
    <div class="tabs" role="tablist" onKeyDown={onKeyDown}>
      {TABS.map(([name, title]) => (
        <button
          key={name}
          type="button"
          role="tab"
          id={`tab-${name}`}
          aria-controls={`pane-${name}`}
          aria-selected={panel.value === name}
          tabIndex={panel.value === name ? 0 : -1}
          onClick={() => (panel.value = name)}
        >
          {title}
        </button>
      ))}
    </div>
  );
}
