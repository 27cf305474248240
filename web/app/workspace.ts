// Everything the page knows about one puzzle: its input, result, playback and draft.
import { batch, computed, effect, type Signal, signal } from '@preact/signals';
import { engine, InputFault } from '../engine/engine';
import { DraftKeeper, listDrafts } from '../keep/drafts';
import type { Shared } from '../keep/link';
import { keptText } from '../keep/storage';
import type { Puzzle } from '../puzzles/registry';
import type { Source, Values } from '../puzzles/types';
import { Playback } from '../ui/playback';
import { type Change, InputDocument, MAX_EDITABLE, merged } from './document';
import { Marks } from './marks';
import { reportFailure } from './solved';
import { Solving } from './solving';

const TYPING_PAUSE_MS = 180;

export type Panel = 'result' | 'answer' | 'program';

export interface BigFile {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
}

interface OpenSettings {
  options?: Values;
  marks?: Shared['marks'];
  /** Which draft this is. 'new' is saved at once; absent, it becomes a draft when it is first edited. */
  draft?: string;
}

export class Workspace {
  readonly document: InputDocument;
  readonly solving: Solving;
  readonly drafts: DraftKeeper;
  /** Set while the input is too big for the editor. */
  readonly file = signal<BigFile | null>(null);
  private readonly marks = new Marks();
  readonly playback = new Playback(this.marks.get('step', 0));
  /** The tab that is open among the results. */
  readonly panel = signal<Panel>('result');
  /** The output that the user has pasted to be checked. */
  readonly answer: Signal<string>;
  /** `answer`, while its tab is open and it is not blank. A view marks its faults on the board. */
  readonly checkedAnswer = computed(() =>
    this.panel.value === 'answer' && this.answer.value.trim() ? this.answer.value : null,
  );
  /** Called when the text is edited, but not when another input opens. */
  onEdit = () => {};
  /** Called when the user changes or replaces the input. */
  onChange = () => {};

  /** Set while the input is exactly what this recipe generates. */
  private recipe: Values | null = null;
  private awaitsGenerator = false;
  private active = false;
  private pause = 0;
  private edits: Promise<unknown> = Promise.resolve();

  constructor(readonly puzzle: Puzzle) {
    const [draft] = listDrafts(puzzle.name);
    const text = draft ? ('text' in draft ? draft.text : '') : puzzle.opening.text;
    this.answer = keptText(`answer/${puzzle.name}`);
    this.solving = new Solving(puzzle.name);
    this.drafts = new DraftKeeper(puzzle.name, () => ({ ...this.source(), options: this.options }));
    this.document = new InputDocument(
      text,
      draft?.options ?? {},
      (change) => this.changed(change),
      (pasted) => this.open({ text: pasted }),
    );
    this.drafts.switchTo(draft?.id ?? null);
    if (!draft) this.solving.preview(puzzle.opening.summary);
    else if ('recipe' in draft) [this.recipe, this.awaitsGenerator] = [draft.recipe, true];
    effect(() => {
      const fault = this.solving.fault.value;
      queueMicrotask(() => this.document.mark(this.file.peek() ? null : fault));
    });
  }

  /** The solver's options. Reading them in a component subscribes it. */
  get options(): Values {
    return this.document.options.value;
  }

  /** A piece of view state that travels in links, and goes back to `initial` when another input opens. */
  mark(name: string, initial: number): Signal<number>;
  mark(name: string, initial: boolean): Signal<boolean>;
  mark(name: string, initial: string): Signal<string>;
  mark(name: string, initial: number | boolean | string): Signal<unknown> {
    return this.marks.get(name, initial);
  }

  source(): Source {
    return this.recipe ? { recipe: this.recipe } : { text: this.document.text.peek() };
  }

  /** Null for a big file, which no link can hold. */
  shared(): Shared | null {
    if (this.file.peek() && !this.recipe) return null;
    return { ...this.source(), options: this.options, marks: this.marks.changed() };
  }

  /** Replaces the input. The draft that was open is kept. */
  open(source: Source | BigFile, { options = this.options, marks = {}, draft }: OpenSettings = {}) {
    this.drafts.switchTo(draft === 'new' ? null : (draft ?? null));
    this.playback.pause();
    batch(() => {
      this.marks.reset(marks);
      this.recipe = 'recipe' in source ? source.recipe : null;
      this.awaitsGenerator = 'recipe' in source;
      this.show('recipe' in source ? { text: '' } : source, options);
    });
    if (draft === 'new' && !this.file.peek()) this.drafts.touch();
    this.onChange();
  }

  /** Opens a generated input as a draft. A run of them shares one draft. */
  generate(recipe: Values) {
    this.open({ recipe }, { draft: (this.recipe && this.drafts.id.peek()) ?? 'new' });
    this.drafts.touch();
  }

  /**
   * Changes the text by a query of the puzzle's Python `Page` that returns the whole new text, or
   * `{ text, options }` if options have to change with it.
   * Edits run in order, each on the result of the one before, and each is one undo step.
   */
  edit(query: string, args: object = {}): Promise<void> {
    const apply = async () => {
      const reply = await (
        await this.solving.current()
      ).ask<string | { text: string; options: Values }>(query, args);
      const { text, options } = typeof reply === 'string' ? { text: reply, options: undefined } : reply;
      if (this.file.peek() || text.length > MAX_EDITABLE) {
        this.open({ text }, { options: merged(this.options, options), marks: this.marks.changed() });
      } else this.document.change({ text, options });
    };
    return (this.edits = this.edits.then(apply).catch(reportFailure));
  }

  /** Only the puzzle on screen holds Python's attention. */
  setActive(active: boolean) {
    this.active = active;
    if (active) return this.solve();
    clearTimeout(this.pause);
    this.playback.pause();
    this.solving.invalidate('solving', true);
  }

  solve = () => {
    clearTimeout(this.pause);
    if (!this.active) return;
    if (this.awaitsGenerator) return void this.runGenerator();
    const source = this.file.peek()?.bytes ?? this.document.text.peek();
    void this.solving.solve({ source, options: this.document.options.peek() });
  };

  private async runGenerator() {
    const args = { puzzle: this.puzzle.name, recipe: this.recipe };
    const signal = this.solving.invalidate('solving');
    engine.abandon();
    try {
      const bytes = await engine.call<BigFile['bytes']>('generate', args, { signal });
      const big = bytes.length > MAX_EDITABLE;
      this.awaitsGenerator = false;
      this.show(
        big ? { name: 'Generated input', bytes } : { text: new TextDecoder().decode(bytes) },
        this.options,
      );
    } catch (error) {
      if (error instanceof InputFault) this.solving.refuse(error.fault);
      else reportFailure(error);
    }
  }

  private show(input: { text: string } | BigFile, options: Values) {
    if ('text' in input && input.text.length > MAX_EDITABLE) {
      input = { name: 'Pasted input', bytes: new TextEncoder().encode(input.text) };
    }
    this.file.value = 'bytes' in input ? input : null;
    this.document.open('text' in input ? input.text : '', options);
  }

  private changed(change: Change) {
    if (change === 'replaced') {
      this.playback.pause();
      this.marks.rewind();
    }
    if (change === 'typed' || change === 'edited' || change === 'replaced') {
      [this.recipe, this.awaitsGenerator, this.file.value] = [null, false, null];
      this.drafts.touch();
      this.onEdit();
    } else if (change === 'options' && this.drafts.id.peek()) this.drafts.touch();
    if (change !== 'opened') this.onChange();
    this.solving.invalidate('solving');
    clearTimeout(this.pause);
    if (change === 'typed') this.pause = window.setTimeout(this.solve, TYPING_PAUSE_MS);
    else this.solve();
  }
}
