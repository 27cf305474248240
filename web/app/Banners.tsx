// News about the page as a whole, between the header and the panels.
import { engine } from '../engine/engine';
import { update } from './offline';
import { Button, IconButton } from '../ui/Button';
import { linkProblem } from './navigation';
import type { Workspace } from '../state/workspace';

export function Banners({ workspace }: { workspace: Workspace }) {
  const failure = engine.failure.value;
  function retry() {
    engine.start();
    workspace.solve();
  }
  return (
    <>
      {failure && (
        <div class="banner danger" role="alert">
          <p title={failure.detail}>{failure.message} Your input is kept.</p>
          <Button onClick={retry}>Try again</Button>
        </div>
      )}
      {linkProblem.value && (
        <div class="banner danger" role="alert">
          <p>{linkProblem.value}</p>
          <IconButton icon="close" label="Dismiss" onClick={() => (linkProblem.value = null)} />
        </div>
      )}
      {update.value && (
        <div class="banner" role="status">
          <p>A new version of Gridwalk is ready.</p>
          <Button onClick={update.value}>Update now</Button>
          <IconButton icon="close" label="Later" onClick={() => (update.value = null)} />
        </div>
      )}
    </>
  );
}
