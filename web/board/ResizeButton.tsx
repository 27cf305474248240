import { useState } from 'preact/hooks';
import type { Size } from './surface';
import { Button, IconButton } from '../ui/Button';
import { Dialog } from '../ui/Dialog';

interface ResizeProps extends Size {
  /** What becomes of the cells. */
  note: string;
  onResize: (size: Size) => void;
}

export function ResizeButton({ width, height, note, onResize }: ResizeProps) {
  const [open, setOpen] = useState(false);
  function onSubmit(event: SubmitEvent) {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement);
    onResize({ width: Number(form.get('width')), height: Number(form.get('height')) });
    setOpen(false);
  }
  return (
    <>
      <IconButton icon="resize" label="Resize" onClick={() => setOpen(true)} />
      {open && (
        <Dialog title="Resize" narrow onClose={() => setOpen(false)}>
          <form class="stack" onSubmit={onSubmit}>
            <label class="field">
              Rows <input name="height" type="number" min={1} required autofocus defaultValue={height} />
            </label>
            <label class="field">
              Columns <input name="width" type="number" min={1} required defaultValue={width} />
            </label>
            <p class="aside">{note}</p>
            <Button look="primary" type="submit">
              Apply
            </Button>
          </form>
        </Dialog>
      )}
    </>
  );
}
