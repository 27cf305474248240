// Drafts: each input that the user has written has its own record, which only the user deletes.
import { signal } from '@preact/signals';
import { type KeptInput, keptInput } from './input';
import { load, namesIn, remove, store } from './storage';

const SAVE_AFTER_MS = 400;

export type Draft = KeptInput & { id: string; savedAt: number };

const folder = (puzzle: string) => `draft/${puzzle}/`;

function loadDraft(puzzle: string, id: string): Draft | null {
  const record = load(folder(puzzle) + id);
  const input = record && keptInput(record);
  return input && { ...input, id, savedAt: Number(record.savedAt) || 0 };
}

/** Newest first. */
export function listDrafts(puzzle: string): Draft[] {
  const drafts = namesIn(folder(puzzle)).flatMap((id) => loadDraft(puzzle, id) ?? []);
  return drafts.sort((a, b) => b.savedAt - a.savedAt);
}

/** Saves the open input soon after each change. */
export class DraftKeeper {
  /** Null while the open input is an example, a link or a big file. */
  readonly id = signal<string | null>(null);
  /** Whether the browser refused the last save. */
  readonly refused = signal(false);
  private savedAt = 0;
  private timer = 0;

  constructor(
    private readonly puzzle: string,
    private readonly input: () => KeptInput,
  ) {
    addEventListener('pagehide', this.flush);
    document.addEventListener('visibilitychange', this.flush);
  }

  switchTo(id: string | null) {
    this.flush();
    this.id.value = id;
    this.savedAt = (id && loadDraft(this.puzzle, id)?.savedAt) || 0;
    this.refused.value = false;
  }

  touch() {
    this.id.value ??= newId();
    clearTimeout(this.timer);
    this.timer = window.setTimeout(this.flush, SAVE_AFTER_MS);
  }

  delete(id: string) {
    if (id === this.id.peek()) this.switchTo(null);
    remove(folder(this.puzzle) + id);
  }

  flush = () => {
    if (!this.timer) return;
    clearTimeout(this.timer);
    this.timer = 0;
    const input = this.input();
    const stored = loadDraft(this.puzzle, this.id.peek()!);
    // Another tab has saved under this name since, and its work must not be overwritten.
    if (stored && stored.savedAt !== this.savedAt) this.id.value = newId();
    const [key, savedAt] = [folder(this.puzzle) + this.id.peek(), Date.now()];
    if ('text' in input && !input.text.trim()) return remove(key);
    this.refused.value = !store(key, { ...input, savedAt });
    if (!this.refused.peek()) this.savedAt = savedAt;
  };
}

const newId = () => Date.now().toString(36) + Math.random().toString(36).slice(2, 6);
