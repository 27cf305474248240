// The open document of one kind, the drafts beside it, and one undo order through them all.
// Every way in is either an edit of the open document or the opening of another, with the old one kept.
import { batch, computed, type Signal, signal } from '@preact/signals';
import { type BigFile, type Content, merged, same, type Source, tasteIn, type ViewValues } from './content';
import { Document, type Edit, MAX_EDITABLE, type Typing, UNDO_STEPS } from './document';
import { Drafts } from './drafts';
import { isRecord, type Store } from './storage';

const SAVE_AFTER_MS = 400;
/** Undo holds earlier documents in memory, up to about this many bytes. */
const MOST_HELD = 64 * 2 ** 20;
/** The editor's events that put something in the place of the selection. */
const OVERWRITING = /^(input$|input\.(type|paste)|delete(?!\.dedent))/;

export type Change = 'typed' | 'edited' | 'options' | 'attached' | 'opened';

/** One step of undo: an edit if both are the same document, and otherwise the opening of `to`. */
interface Step {
  from: Document;
  to: Document;
}

export interface ShelfSettings {
  /** What is open on a first visit. */
  opening?: Content;
  /** The options that describe one text, and that the next does not inherit. */
  ownOptions?: string[];
}

export class Shelf {
  readonly document: Signal<Document>;
  readonly drafts: Drafts;
  private readonly done = signal<Step[]>([]);
  private readonly undone = signal<Step[]>([]);
  readonly canUndo = computed(() => this.done.value.length > 0);
  readonly canRedo = computed(() => this.undone.value.length > 0);
  onChange: (change: Change) => void = () => {};
  private halfAdopted: string | null = null;
  private timer?: ReturnType<typeof setTimeout>;

  /** `name` is part of the stored keys. */
  constructor(
    private readonly store: Store,
    private readonly name: string,
    private readonly settings: ShelfSettings = {},
  ) {
    this.drafts = new Drafts(store, `draft/${name}/`);
    const { draft, view } = store.load(`open/${name}`) ?? {};
    const wasOpen = typeof draft === 'string' ? this.drafts.document(draft) : null;
    const document = wasOpen ?? this.newest() ?? new Document(settings.opening ?? { text: '' });
    if (isRecord(view)) document.view.value = wasOpen ? (view as ViewValues) : tasteIn(view as ViewValues);
    this.document = signal(document);
    store.register({ flush: this.flush, refused: this.drafts.refused });
  }

  private newest(): Document | null {
    const [draft] = this.drafts.list();
    return draft ? this.drafts.document(draft.id) : null;
  }

  /** Opens something that can be had again, such as an example. It becomes a draft when it is changed. */
  show(content: Content) {
    this.go(new Document(content));
  }

  /** Opens something of the user's own, which is a draft at once. */
  add(content: Content) {
    const [open, next] = [this.document.peek(), new Document(content)];
    if (next.content() && same(next.content(), open.content())) {
      open.view.value = next.view.peek();
      return this.changed('attached');
    }
    this.drafts.changed(next);
    this.go(next);
  }

  /** A new text, with as much of the open document as is not about the old text. */
  following(source: Source | BigFile): Content {
    const { options, view, attachments } = this.document.peek();
    // Whatever was set with no text yet was set for the text to come.
    const own = this.isBlank() ? [] : (this.settings.ownOptions ?? []);
    return {
      ...source,
      options: merged(options.peek(), Object.fromEntries(own.map((name) => [name, undefined]))),
      attachments: attachments.peek(),
      view: tasteIn(view.peek()),
    };
  }

  /** Opens a pasted or dropped text in place of the old one, which is kept. */
  replace(source: { text: string } | BigFile) {
    const content = this.following(source);
    if ('text' in source && !source.text.trim()) this.show(content);
    else this.add(content);
  }

  openDraft(id: string) {
    const document = this.drafts.document(id, this.known());
    if (document && document !== this.document.peek()) this.go(document);
  }

  deleteDraft(id: string) {
    this.drafts.delete(id, this.known());
    this.store.flush();
  }

  /** Typing over the whole text, or pasting into nothing, starts another document. */
  type(typing: Typing) {
    const document = this.document.peek();
    if (this.startsAnother(typing)) {
      const { doc } = document.state.peek().update({ changes: typing.changes }).state;
      return this.replace({ text: doc.toString() });
    }
    const joins = this.done.peek().at(-1)?.from === document && !this.canRedo.peek();
    batch(() => {
      if (document.type(typing, joins)) this.record({ from: document, to: document });
      this.changed(/^(input\.type|delete)/.test(typing.event ?? '') ? 'typed' : 'edited');
    });
  }

  private startsAnother({ before: { main }, event = '' }: Typing): boolean {
    const { lines, file, awaitsGenerator } = this.document.peek();
    if (file.peek() || awaitsGenerator.peek()) return true;
    if (event === 'input.paste' && this.isBlank()) return true;
    if (main.empty || !OVERWRITING.test(event)) return false;
    return !(lines.peek().sliceString(0, main.from).trim() || lines.peek().sliceString(main.to).trim());
  }

  /** A change that the page makes for the user, as one undo step. */
  edit({ text, options }: Edit) {
    const document = this.document.peek();
    const wanted = merged(document.options.peek(), options);
    if (text === document.text.peek()) text = undefined;
    if (text === undefined && same(wanted, document.options.peek())) return;
    if (text !== undefined && (document.file.peek() || text.length > MAX_EDITABLE)) {
      const [attachments, view] = [document.attachments.peek(), document.view.peek()];
      return this.add({ text, options: wanted, attachments, view });
    }
    batch(() => {
      document.edit({ text, options });
      this.record({ from: document, to: document });
      this.changed(text === undefined ? 'options' : 'edited');
    });
  }

  /** Edits one of the texts that go with the open document. Its own editor undoes that. */
  attach(name: string, text: string) {
    const { attachments } = this.document.peek();
    attachments.value = merged(attachments.peek(), { [name]: text || undefined }) as Record<string, string>;
    this.changed('attached');
  }

  /** Like `attach`, for a text that is no edit of the one there. That one stays with a draft of its own. */
  attachAnother(name: string, text: string) {
    const document = this.document.peek();
    const [attachments, old] = [document.attachments.peek(), document.attachments.peek()[name]];
    if (old?.trim() && old !== text) {
      this.drafts.changed(document);
      this.show({
        ...document.source(),
        options: document.options.peek(),
        attachments,
        view: document.view.peek(),
      });
    }
    this.attach(name, text);
  }

  /** Hands on the text of a record from before such texts were documents. It goes once its draft is stored. */
  adopt(key: string, take: (text: string) => void) {
    const text = this.store.load(key)?.text;
    if (typeof text !== 'string') return;
    // Removing it first makes the room that the draft needs.
    this.store.remove(key);
    if (text.trim()) take(text);
    this.drafts.flush();
    if (this.drafts.refused.peek() && this.store.save(key, { text })) this.halfAdopted = key;
  }

  undo = () => this.travel(this.done, this.undone, 'undo');
  redo = () => this.travel(this.undone, this.done, 'redo');

  private travel(source: Signal<Step[]>, target: Signal<Step[]>, way: 'undo' | 'redo') {
    const step = source.peek().at(-1);
    if (!step) return;
    batch(() => {
      [source.value, target.value] = [source.peek().slice(0, -1), [...target.peek(), step]];
      if (step.from !== step.to) return this.turnTo(way === 'undo' ? step.from : step.to);
      const before = step.to.lines.peek();
      step.to[way]();
      this.changed(before === step.to.lines.peek() ? 'options' : 'edited');
    });
  }

  private go(to: Document) {
    batch(() => {
      this.record({ from: this.document.peek(), to });
      this.turnTo(to);
    });
  }

  private turnTo(document: Document) {
    this.document.value = document;
    this.saveSoon();
    this.onChange('opened');
  }

  private record(step: Step) {
    const steps = [...this.done.peek(), step].slice(-UNDO_STEPS);
    let held = 0;
    const tooOld = steps.findLastIndex(({ from, to }) => from !== to && (held += from.weight) > MOST_HELD);
    [this.done.value, this.undone.value] = [steps.slice(tooOld + 1), []];
  }

  private changed(change: Change) {
    this.drafts.changed(this.document.peek());
    this.saveSoon();
    this.onChange(change);
  }

  private isBlank(): boolean {
    const source = this.document.peek().source();
    return 'text' in source && !source.text.trim();
  }

  private known(): Document[] {
    const steps = [...this.done.peek(), ...this.undone.peek()];
    return [this.document.peek(), ...steps.flatMap(({ from, to }) => [from, to])];
  }

  private saveSoon() {
    clearTimeout(this.timer);
    this.timer = setTimeout(this.flush, SAVE_AFTER_MS);
  }

  /** A tab that reloads calls this last of all, and so finds its own document again. */
  private flush = () => {
    clearTimeout(this.timer);
    this.drafts.flush();
    if (this.halfAdopted && !this.drafts.refused.peek()) this.store.remove(this.halfAdopted);
    const [key, document] = [`open/${this.name}`, this.document.peek()];
    if (!this.store.save(key, { draft: this.drafts.idOf(document), view: document.view.peek() }))
      this.store.remove(key);
  };
}
