import { useState } from 'preact/hooks';
import { type Draft, listDrafts } from '../keep/drafts';
import { IconButton } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import type { Workspace } from './workspace';

function glimpse(draft: Draft): string {
  if ('text' in draft) return draft.text.slice(0, 200).trim().replaceAll('\n', ' / ');
  const settings = Object.entries(draft.recipe).map(([name, value]) => `${name} ${String(value)}`);
  return ['Generated', ...settings].join(', ');
}

export function DraftsDialog({ workspace, onClose }: { workspace: Workspace; onClose: () => void }) {
  const [drafts, setDrafts] = useState(() => (workspace.drafts.flush(), listDrafts(workspace.puzzle.name)));
  function open(draft: Draft) {
    workspace.open(draft, { options: draft.options, draft: draft.id });
    onClose();
  }
  function remove({ id }: Draft) {
    workspace.drafts.delete(id);
    setDrafts(drafts.filter((draft) => draft.id !== id));
  }
  return (
    <Dialog title="Drafts" onClose={onClose}>
      <p class="aside">
        What you write is kept in this browser until you delete it. Examples and links never replace a draft.
      </p>
      <ul class="drafts">
        {drafts.map((draft) => (
          <li key={draft.id}>
            <button type="button" onClick={() => open(draft)}>
              <code>{glimpse(draft)}</code>
              <span class="aside">
                {new Date(draft.savedAt).toLocaleString(undefined, {
                  dateStyle: 'medium',
                  timeStyle: 'short',
                })}
                {draft.id === workspace.drafts.id.value && ' · open now'}
              </span>
            </button>
            <IconButton icon="trash" label="Delete draft" onClick={() => remove(draft)} />
          </li>
        ))}
      </ul>
      {!drafts.length && <p class="empty">No drafts yet.</p>}
    </Dialog>
  );
}
