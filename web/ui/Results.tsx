// The right of the page: what a view says about the result, above the output.
import type { ComponentChildren } from 'preact';
import type { Workspace } from '../state/workspace';
import { Output } from './Output';

interface ResultsProps {
  workspace: Workspace;
  children?: ComponentChildren;
}

export const Results = (props: ResultsProps) => (
  <section class="results panel" aria-label="Results">
    <h2 class="panel-head">Result</h2>
    <div class="pane pane-result">
      <Result {...props} />
    </div>
  </section>
);

export function Result({ workspace, children }: ResultsProps) {
  const { outdated, stuck } = workspace.solving;
  return (
    <>
      {children && (
        <div class={`pane-main ${outdated.value ? 'outdated' : ''}`} inert={stuck.value}>
          {children}
        </div>
      )}
      <Output workspace={workspace} />
    </>
  );
}
