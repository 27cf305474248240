// One input or program: its text, options, selection and undo history, which change together.
import { history, invertedEffects, isolateHistory, redo, undo, undoDepth } from '@codemirror/commands';
import {
  type ChangeSpec,
  type EditorSelection,
  EditorState,
  type StateCommand,
  StateEffect,
  type StateEffectType,
  StateField,
  Transaction,
  type TransactionSpec,
} from '@codemirror/state';
import { batch, computed, type Signal, signal } from '@preact/signals';
import {
  type Attachments,
  type BigFile,
  type Content,
  type KeptContent,
  merged,
  type Source,
  tasteIn,
  type Values,
  type ViewValues,
} from './content';

/** Longer input is solved as a file, and never enters the editor. */
export const MAX_EDITABLE = 4 * 2 ** 20;
export const UNDO_STEPS = 100;

/** What an editor reports. `event` is CodeMirror's name for it, such as `input.paste`. */
export interface Typing {
  changes: ChangeSpec;
  before: EditorSelection;
  after?: EditorSelection;
  event?: string;
}

export interface Edit {
  text?: string;
  /** Only those that change. */
  options?: Values;
}

/** What undo restores besides the text. `recipe` is set while the text is exactly what it generates. */
interface Setup {
  options: Values;
  recipe: Values | null;
}

const setSetup = StateEffect.define<Setup>();
const setView = StateEffect.define<ViewValues>();
const lastOf = <T>(type: StateEffectType<T>, { effects }: Transaction) =>
  effects.findLast((effect) => effect.is(type))?.value;
const setupField = StateField.define<Setup>({
  create: () => ({ options: {}, recipe: null }),
  update: (setup, transaction) => lastOf(setSetup, transaction) ?? setup,
});

/** The one stretch in which two texts differ, so that an edit leaves the cursor and the scroll alone. */
export function difference(before: string, after: string) {
  const shorter = Math.min(before.length, after.length);
  let from = 0;
  while (from < shorter && before.charCodeAt(from) === after.charCodeAt(from)) from++;
  let tail = 0;
  while (tail < shorter - from && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { from, to: before.length - tail, insert: after.slice(from, after.length - tail) };
}

const fitted = (source: Source | BigFile): Source | BigFile =>
  'text' in source && source.text.length > MAX_EDITABLE
    ? { name: 'Pasted input', bytes: new TextEncoder().encode(source.text) }
    : source;

/** Anyone may read it. Only its `Shelf` changes it, apart from `view`. */
export class Document {
  readonly state: Signal<EditorState>;
  /** The text in CodeMirror's form, which shares what an edit leaves alone. */
  readonly lines = computed(() => this.state.value.doc);
  readonly text = computed(() => this.lines.value.toString());
  readonly options = computed(() => this.state.value.field(setupField).options);
  readonly recipe = computed(() => this.state.value.field(setupField).recipe);
  readonly file: Signal<BigFile | null>;
  readonly attachments: Signal<Attachments>;
  readonly view: Signal<ViewValues>;
  readonly awaitsGenerator = computed(
    () => this.recipe.value !== null && !this.lines.value.length && !this.file.value,
  );

  constructor({ options = {}, attachments = {}, view = {}, ...content }: Content) {
    const source = fitted(content);
    this.file = signal('bytes' in source ? source : null);
    this.attachments = signal(attachments);
    this.view = signal(view);
    const extensions = [
      setupField.init(() => ({ options, recipe: 'recipe' in source ? source.recipe : null })),
      invertedEffects.of(({ startState, effects }) =>
        effects.length ? [setSetup.of(startState.field(setupField)), setView.of(this.view.peek())] : [],
      ),
      history({ minDepth: UNDO_STEPS }),
    ];
    this.state = signal(EditorState.create({ doc: 'text' in source ? source.text : '', extensions }));
  }

  source(): Source | BigFile {
    const recipe = this.recipe.peek();
    return recipe ? { recipe } : (this.file.peek() ?? { text: this.text.peek() });
  }

  /** Null for a big file, which neither a draft nor a link can hold. */
  content(): KeptContent | null {
    const [source, attachments] = [this.source(), this.attachments.peek()];
    if ('bytes' in source) return null;
    return {
      ...source,
      options: this.options.peek(),
      ...(Object.keys(attachments).length && { attachments }),
    };
  }

  /** About how many bytes it holds. */
  get weight(): number {
    return this.file.peek()?.bytes.length ?? this.lines.peek().length;
  }

  /** Returns whether it began an undo step, which it must unless `joins` lets it go with the last one. */
  type({ changes, before, after, event }: Typing, joins: boolean): boolean {
    const depth = undoDepth(this.state.peek());
    if (!before.eq(this.state.peek().selection))
      this.apply({ selection: before, annotations: Transaction.addToHistory.of(false) });
    this.apply({
      changes,
      selection: after,
      effects: setSetup.of({ options: this.options.peek(), recipe: null }),
      userEvent: event,
      annotations: joins ? [] : isolateHistory.of('before'),
    });
    return undoDepth(this.state.peek()) !== depth;
  }

  /** One undo step. */
  edit({ text, options }: Edit) {
    const recipe = text === undefined ? this.recipe.peek() : null;
    this.apply({
      changes: text === undefined ? [] : difference(this.text.peek(), text),
      effects: setSetup.of({ options: merged(this.options.peek(), options), recipe }),
      annotations: isolateHistory.of('full'),
    });
  }

  /** Puts in what the recipe has generated. */
  fill(bytes: BigFile['bytes']) {
    if (bytes.length > MAX_EDITABLE) return void (this.file.value = { name: 'Generated input', bytes });
    const changes = { from: 0, insert: new TextDecoder().decode(bytes) };
    this.apply({ changes, selection: { anchor: 0 }, annotations: Transaction.addToHistory.of(false) });
  }

  undo = () => this.travel(undo);
  redo = () => this.travel(redo);

  private travel(command: StateCommand) {
    const dispatch = (transaction: Transaction) => {
      const view = lastOf(setView, transaction) ?? {};
      const places = Object.entries(view).filter(([, value]) => typeof value === 'number');
      batch(() => {
        this.state.value = transaction.state;
        this.view.value = { ...tasteIn(this.view.peek()), ...Object.fromEntries(places) };
      });
    };
    command({ state: this.state.peek(), dispatch });
  }

  private apply(spec: TransactionSpec) {
    this.state.value = this.state.peek().update(spec).state;
  }
}
