import { EditorView, keymap, placeholder } from '@codemirror/view';
import type { Shelf } from '../state/shelf';
import { shelfEditor } from '../ui/shelfEditor';

export const programEditor = (programs: Shelf, onRun: () => void) =>
  shelfEditor(programs, [
    placeholder('Paste a Python program that reads\nstandard input, or drop its file.'),
    keymap.of([{ key: 'Mod-Enter', run: () => (onRun(), true) }]),
    EditorView.contentAttributes.of({ 'aria-label': 'Your Python program', tabindex: '0' }),
  ]);
