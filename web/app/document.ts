// A puzzle's input text and options, with the one undo history that typing, painting and switches share.
import {
  defaultKeymap,
  history,
  historyKeymap,
  invertedEffects,
  isolateHistory,
  redo,
  redoDepth,
  undo,
  undoDepth,
} from '@codemirror/commands';
import { setDiagnostics } from '@codemirror/lint';
import { Annotation, type EditorState, StateEffect, StateField, Transaction } from '@codemirror/state';
import {
  drawSelection,
  EditorView,
  keymap,
  lineNumbers,
  placeholder,
  type ViewUpdate,
} from '@codemirror/view';
import { batch, computed, signal } from '@preact/signals';
import type { Fault } from '../engine/messages';
import type { Values } from '../puzzles/types';

/** Longer input is solved as a file, and never enters the editor. */
export const MAX_EDITABLE = 4 * 2 ** 20;

/** `replaced` is a paste over the whole text. */
export type Change = 'typed' | 'edited' | 'replaced' | 'options' | 'opened';

const opened = Annotation.define<boolean>();
const setOptions = StateEffect.define<Values>();
const optionsField = StateField.define<Values>({
  create: () => ({}),
  update: (options, { effects }) => effects.findLast((effect) => effect.is(setOptions))?.value ?? options,
});
const undoableOptions = invertedEffects.of(({ effects, startState }) =>
  effects.some((effect) => effect.is(setOptions)) ? [setOptions.of(startState.field(optionsField))] : [],
);

/** An option changed to null or undefined goes back to its default. */
export const merged = (options: Values, changed: Values = {}): Values =>
  Object.fromEntries(Object.entries({ ...options, ...changed }).filter(([, value]) => value != null));

function replacesAll(transaction: Transaction): boolean {
  const { doc, selection } = transaction.startState;
  return transaction.isUserEvent('input.paste') && selection.main.to - selection.main.from === doc.length;
}

/** The one stretch in which two texts differ, so that an edit leaves the cursor and the scroll alone. */
function difference(before: string, after: string) {
  const shorter = Math.min(before.length, after.length);
  let from = 0;
  while (from < shorter && before.charCodeAt(from) === after.charCodeAt(from)) from++;
  let tail = 0;
  while (tail < shorter - from && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { from, to: before.length - tail, insert: after.slice(from, after.length - tail) };
}

export class InputDocument {
  readonly view: EditorView;
  private readonly state;
  private readonly doc = computed(() => this.state.value.doc);
  readonly text = computed(() => this.doc.value.toString());
  readonly options = computed(() => this.state.value.field(optionsField));
  readonly canUndo = computed(() => undoDepth(this.state.value) > 0);
  readonly canRedo = computed(() => redoDepth(this.state.value) > 0);

  constructor(
    text: string,
    options: Values,
    private readonly onChange: (change: Change) => void,
    onHugePaste: (text: string) => void,
  ) {
    this.view = new EditorView({
      doc: text,
      extensions: [
        optionsField.init(() => options),
        undoableOptions,
        history(),
        lineNumbers(),
        drawSelection(),
        placeholder('Paste an input here, or drop a file.'),
        keymap.of([...defaultKeymap, ...historyKeymap]),
        EditorView.contentAttributes.of({ 'aria-label': 'Input', tabindex: '0' }),
        EditorView.updateListener.of((update) => this.updated(update)),
        EditorView.domEventHandlers({
          // A dropped file replaces the input, which the page as a whole takes care of.
          drop: (event) => Boolean(event.dataTransfer?.files.length),
          paste(event) {
            const pasted = event.clipboardData?.getData('text/plain') ?? '';
            if (pasted.length > MAX_EDITABLE) onHugePaste(pasted);
            return pasted.length > MAX_EDITABLE;
          },
        }),
      ],
    });
    this.state = signal<EditorState>(this.view.state);
  }

  private updated({ state, startState, docChanged, transactions }: ViewUpdate) {
    const some = (test: (transaction: Transaction) => unknown) => transactions.some(test);
    batch(() => {
      this.state.value = state;
      if (some((t) => t.annotation(opened))) this.onChange('opened');
      else if (some(replacesAll)) this.onChange('replaced');
      else if (docChanged)
        this.onChange(
          some((t) => t.isUserEvent('input.type') || t.isUserEvent('delete')) ? 'typed' : 'edited',
        );
      else if (state.field(optionsField) !== startState.field(optionsField)) this.onChange('options');
    });
  }

  /** Another input altogether. */
  open(text: string, options: Values) {
    this.view.dispatch({
      changes: { from: 0, to: this.view.state.doc.length, insert: text },
      selection: { anchor: 0 },
      effects: setOptions.of(options),
      annotations: [opened.of(true), isolateHistory.of('full')],
    });
    this.view.scrollDOM.scrollTo(0, 0);
  }

  /** One undo step. */
  change({ text, options }: { text?: string; options?: Values }) {
    this.view.dispatch({
      changes: text === undefined ? [] : difference(this.text.peek(), text),
      effects: options ? setOptions.of(merged(this.options.peek(), options)) : [],
      annotations: isolateHistory.of('full'),
    });
  }

  undo = () => void undo(this.view);
  redo = () => void redo(this.view);

  mark(fault: Fault | null) {
    const range = fault && this.rangeOf(fault);
    const marks = range ? [{ ...range, severity: 'error' as const, message: fault.message }] : [];
    this.view.dispatch(setDiagnostics(this.view.state, marks));
    // Scrolling under somebody who is typing would lose them their place.
    if (range && !this.view.hasFocus) this.scrollEditorTo(range.from);
  }

  goTo(fault: Fault) {
    const range = this.rangeOf(fault);
    if (range)
      this.view.dispatch({ selection: { anchor: range.from, head: range.to }, scrollIntoView: true });
    this.view.focus();
  }

  /** Unlike scrollIntoView, this never moves the page around the editor. */
  private scrollEditorTo(position: number) {
    const scroller = this.view.scrollDOM;
    scroller.scrollTop = this.view.lineBlockAt(position).top - scroller.clientHeight / 2;
  }

  private rangeOf({ line, column, option }: Fault) {
    if (line === null || option !== null) return null;
    const { doc } = this.view.state;
    const { from: start, to: end } = doc.line(Math.min(line, doc.lines));
    const from = Math.min(start + (column ?? 1) - 1, end);
    return { from, to: from + doc.sliceString(from, Math.min(end, from + 24)).search(/[\s,;]|$/) };
  }
}
