import { useState } from 'preact/hooks';
import { writeLink } from '../state/link';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { copy, downloadInput } from '../ui/files';
import { showLink } from './navigation';
import type { Workspace } from '../state/workspace';

export function CopyLink({ workspace }: { workspace: Workspace }) {
  // `address` is null if the input is too big, and set if the browser refused to copy it.
  const [trouble, setTrouble] = useState<{ address: string | null } | null>(null);
  async function copyLink() {
    const shared = workspace.shared();
    const link = shared && (await writeLink(shared));
    const address = link && showLink(workspace, link);
    if (!address || !(await copy(address, 'Link'))) setTrouble({ address });
  }
  return (
    <>
      <Button look="quiet" icon="link" onClick={() => void copyLink()}>
        Copy link
      </Button>
      {trouble && (
        <Dialog
          title={trouble.address ? 'Copy this link' : 'Too big for a link'}
          narrow
          onClose={() => setTrouble(null)}
        >
          {trouble.address ? (
            <input
              type="text"
              class="full"
              aria-label="Link"
              readOnly
              autofocus
              value={trouble.address}
              onFocus={(event) => event.currentTarget.select()}
            />
          ) : (
            <div class="stack">
              <p>
                A link holds the whole input, and this one would be cut short in a chat or a mail. Send it as
                a file.
              </p>
              <Button look="primary" icon="download" onClick={() => downloadInput(workspace)}>
                Download the input
              </Button>
            </div>
          )}
        </Dialog>
      )}
    </>
  );
}
