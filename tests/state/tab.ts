// A browser tab without the browser: storage that can fill up, and a Python that answers when it is told to.
import { EditorSelection } from '@codemirror/state';
import { vi } from 'vitest';
import { Dropped, InputFault } from '../../web/engine/engine';
import type { Values } from '../../web/state/content';
import type { About } from '../../web/state/puzzle';
import type { Shelf } from '../../web/state/shelf';
import type { Python } from '../../web/state/solved';
import { type Backing, Store } from '../../web/state/storage';
import { Testing } from '../../web/state/testing';
import { Workspace } from '../../web/state/workspace';

export const OPENING = 'opening';
export const generated = (recipe: unknown) => `made from ${JSON.stringify(recipe)}`;

export class Disk implements Backing {
  /** While it is full, only a write that takes no more room succeeds. */
  full = false;
  private room = 0;
  readonly records: Map<string, string>;

  constructor(records: Record<string, string> = {}) {
    this.records = new Map(Object.entries(records));
  }

  get length() {
    return this.records.size;
  }
  key = (index: number) => [...this.records.keys()][index] ?? null;
  getItem = (key: string) => this.records.get(key) ?? null;
  removeItem(key: string) {
    if (this.full) this.room += this.getItem(key)?.length ?? 0;
    this.records.delete(key);
  }
  setItem(key: string, value: string) {
    const growth = value.length - (this.getItem(key)?.length ?? 0);
    if (this.full && growth > this.room) throw new Error('QuotaExceededError');
    if (this.full) this.room -= growth;
    this.records.set(key, value);
  }
}

/** Each reply quotes the input that it was made from. A text with `!` in it cannot be read. */
class Echo {
  private readonly queue: (() => void)[] = [];
  private opened: Values = {};

  call = (method: string, args: Values, { signal }: { signal?: AbortSignal } = {}) =>
    new Promise<void>((resolve) => this.queue.push(resolve)).then(() => {
      if (signal?.aborted) throw new Dropped();
      return this.reply(method, args);
    });
  abandon() {}

  private reply(method: string, { source, options, recipe, query }: Values) {
    if (method === 'generate') return new TextEncoder().encode(generated(recipe));
    if (method === 'output') return { text: JSON.stringify(this.opened), complete: true };
    if (method === 'ask') return `${this.opened.source as string} ${query as string}`;
    if (method !== 'open') return null;
    this.opened = { source, options };
    if (String(source).includes('!'))
      throw new InputFault({ message: String(source), line: 1, column: 1, option: null });
    return { summary: this.opened, notices: [] };
  }

  /** Returns whether there was a call to answer. */
  async answerOne(): Promise<boolean> {
    for (let turn = 0; turn < 12; turn++) await Promise.resolve();
    const next = this.queue.shift();
    next?.();
    for (let turn = 0; turn < 12; turn++) await Promise.resolve();
    return Boolean(next);
  }
}

export class Tab {
  readonly python = new Echo();
  readonly store: Store;
  readonly workspace: Workspace;
  readonly testing: Testing<object>;

  constructor(disk: Disk, name = 'rescue') {
    this.store = new Store(() => disk);
    const opening = { text: OPENING, summary: { source: OPENING, options: {} } };
    const puzzle = { name, opening, ownOptions: ['goal'] } as About & { name: string };
    const report = (error: unknown) => {
      if (!(error instanceof Dropped)) throw error;
    };
    this.workspace = new Workspace(puzzle, { store: this.store, python: this.python as Python, report });
    this.testing = new Testing(this.store, name, () => this.workspace.options, Boolean);
    this.workspace.setActive(true);
  }

  /** Lets time pass until Python has nothing left to do. Needs fake timers. */
  async settle() {
    for (let idle = 0; idle < 2;) {
      vi.advanceTimersByTime(500);
      idle = (await this.python.answerOne()) ? 0 : idle + 1;
    }
  }

  close() {
    this.store.flush();
    this.workspace.setActive(false);
    // A closed tab's timers never fire.
    this.store.save = () => true;
    this.store.remove = () => {};
  }
}

/** As the editor reports it: at the end of the text, or over all of it. */
export function enter(shelf: Shelf, insert: string, event: string, over: 'end' | 'all') {
  const to = shelf.document.peek().lines.peek().length;
  const from = over === 'all' ? 0 : to;
  shelf.type({ changes: { from, to, insert }, before: EditorSelection.single(from, to), event });
}
