import { defaultKeymap, history, historyKeymap, isolateHistory } from '@codemirror/commands';
import { drawSelection, EditorView, keymap, lineNumbers, placeholder } from '@codemirror/view';
import type { Signal } from '@preact/signals';

/** Edits `text`. Tab is left alone, so that the keyboard can always leave. */
export class ProgramEditor {
  readonly view: EditorView;

  constructor(text: Signal<string>, onRun: () => void) {
    this.view = new EditorView({
      doc: text.peek(),
      extensions: [
        history(),
        lineNumbers(),
        drawSelection(),
        placeholder('Paste a Python program that reads\nstandard input, or drop its file.'),
        keymap.of([{ key: 'Mod-Enter', run: () => (onRun(), true) }, ...defaultKeymap, ...historyKeymap]),
        EditorView.contentAttributes.of({ 'aria-label': 'Your Python program', tabindex: '0' }),
        EditorView.updateListener.of(({ docChanged, state }) => {
          if (docChanged) text.value = state.doc.toString();
        }),
        // The panel as a whole takes dropped files.
        EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
      ],
    });
  }

  /** One undo step. */
  replace(insert: string) {
    const changes = { from: 0, to: this.view.state.doc.length, insert };
    this.view.dispatch({ changes, annotations: isolateHistory.of('full') });
  }
}
