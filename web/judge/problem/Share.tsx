import { useEffect, useState } from 'preact/hooks';
import { writeLink } from '../../state/link';
import { Button } from '../../ui/Button';
import { Switch } from '../../ui/controls';
import { Dialog } from '../../ui/Dialog';
import { copy } from '../../ui/files';
import type { OwnProblem } from './problem';

export function Share({ problem, onClose }: { problem: OwnProblem; onClose: () => void }) {
  const [withProgram, setWithProgram] = useState(false);
  // Null if the problem is too big for one.
  const [made, setMade] = useState<{ withProgram: boolean; address: string | null }>();
  useEffect(() => {
    void writeLink(problem.shared(withProgram)).then((link) =>
      setMade({ withProgram, address: link && new URL(`#problem/${link}`, location.href).href }),
    );
  }, [withProgram]);
  const address = made?.withProgram === withProgram ? made.address : '';
  return (
    <Dialog title="Share this problem" narrow onClose={onClose}>
      <div class="stack">
        <p>
          The link holds all of the problem’s files, the right program among them. Opening it runs nothing.
        </p>
        <Switch on={withProgram} onChange={setWithProgram}>
          Include my program
        </Switch>
        {address === null ? (
          <p class="note warning">This is too big for a link. Download the problem, and send that.</p>
        ) : (
          <>
            <input
              type="text"
              class="full"
              aria-label="Link"
              readOnly
              value={address}
              onFocus={(event) => event.currentTarget.select()}
            />
            <Button
              look="primary"
              icon="link"
              disabled={!address}
              onClick={() => void copy(address, 'Link').then((done) => done && onClose())}
            >
              Copy link
            </Button>
          </>
        )}
      </div>
    </Dialog>
  );
}
