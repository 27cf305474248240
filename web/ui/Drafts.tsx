// The controls of a shelf: undo, the list of drafts, and the warning that one is not stored.
import { useState } from 'preact/hooks';
import type { Draft } from '../state/drafts';
import type { Shelf } from '../state/shelf';
import { IconButton } from './Button';
import { Dialog } from './Dialog';
import { counted } from './words';

function glimpse(draft: Draft): string {
  if ('text' in draft) return draft.text.slice(0, 200).trim().replaceAll('\n', ' / ') || 'No text';
  const settings = Object.entries(draft.recipe).map(([name, value]) => `${name} ${String(value)}`);
  return ['Generated', ...settings].join(', ');
}

function details(draft: Draft, isOpen: boolean): string {
  const options = Object.keys(draft.options).length;
  return [
    new Date(draft.savedAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' }),
    'text' in draft && counted(draft.text.trim().split('\n').length, 'line'),
    options && `${counted(options, 'option')} set`,
    draft.attachments?.answer && 'with an answer',
    !draft.stored && 'not stored',
    isOpen && 'open now',
  ]
    .filter(Boolean)
    .join(' · ');
}

export function DraftsButton({ shelf, label = 'Drafts' }: { shelf: Shelf; label?: string }) {
  const [drafts, setDrafts] = useState<Draft[] | null>(null);
  const [list, close] = [() => setDrafts(shelf.drafts.list()), () => setDrafts(null)];
  return (
    <>
      <IconButton icon="drafts" label={label} onClick={list} />
      {drafts && (
        <Dialog title={label} onClose={close}>
          <p class="aside">
            What you write is kept in this browser until you delete it. Nothing that you open or paste
            replaces a draft.
          </p>
          <ul class="drafts">
            {drafts.map((draft) => (
              <li key={draft.id}>
                <button type="button" onClick={() => (shelf.openDraft(draft.id), close())}>
                  <code>{glimpse(draft)}</code>
                  <span class="aside">
                    {details(draft, draft.id === shelf.drafts.idOf(shelf.document.value))}
                  </span>
                </button>
                <IconButton
                  icon="trash"
                  label="Delete draft"
                  onClick={() => (shelf.deleteDraft(draft.id), list())}
                />
              </li>
            ))}
          </ul>
          {!drafts.length && <p class="empty">No drafts yet.</p>}
        </Dialog>
      )}
    </>
  );
}

export const NotStored = ({ shelf }: { shelf: Shelf }) =>
  shelf.drafts.refused.value ? (
    <p class="note warning">
      The browser has not stored this draft, or an earlier one, and will lose it when this tab closes.
      Download or copy it, or delete old drafts to make room.
    </p>
  ) : null;

/** For where the editor's own Undo is a long scroll from the board. */
export const UndoOnBoard = ({ shelf }: { shelf: Shelf }) => (
  <span class="narrow-only">
    <IconButton icon="undo" label="Undo the edit" disabled={!shelf.canUndo.value} onClick={shelf.undo} />
  </span>
);
