// Drafts: each document that the user has written has its own record, which only the user deletes.
import { signal } from '@preact/signals';
import { type KeptContent, keptContent } from './content';
import { Document } from './document';
import type { Store } from './storage';

export type Draft = KeptContent & {
  id: string;
  savedAt: number;
  /** False while the browser refuses it, and it lives only in this tab. */
  stored: boolean;
};

const newId = () => Date.now().toString(36) + Math.random().toString(36).slice(2, 8);

const isEmpty = (content: KeptContent) =>
  'text' in content && !content.text.trim() && !content.attachments && !Object.keys(content.options).length;

export class Drafts {
  /** Whether the browser has turned down some draft. */
  readonly refused = signal(false);
  /** Each document's record, and the `savedAt` that this tab last saw in it. */
  private readonly records = new WeakMap<Document, { id: string; savedAt: number }>();
  /** With the time of each one's last change. Holding them here is what keeps a refused draft alive. */
  private readonly unsaved = new Map<Document, number>();
  private latest = 0;

  constructor(
    private readonly store: Store,
    private readonly folder: string,
  ) {}

  /** Null for an example, a link or a big file. */
  idOf(document: Document): string | null {
    return this.records.get(document)?.id ?? null;
  }

  /** Newest first. */
  list(): Draft[] {
    this.flush();
    const held = [...this.unsaved].map(([document, savedAt]) => ({
      ...document.content()!,
      id: this.idOf(document)!,
      savedAt,
      stored: false,
    }));
    const others = this.store.namesIn(this.folder).filter((id) => !held.some((draft) => draft.id === id));
    return [...held, ...others.flatMap((id) => this.load(id) ?? [])].sort((a, b) => b.savedAt - a.savedAt);
  }

  /** One of `known` if it is that draft and up to date, so that it keeps its selection and history. */
  document(id: string, known: Document[] = []): Document | null {
    this.flush();
    const draft = this.load(id);
    const found =
      [...this.unsaved.keys()].find((document) => this.idOf(document) === id) ??
      known.find((one) => this.idOf(one) === id && this.records.get(one)!.savedAt === draft?.savedAt);
    if (found || !draft) return found ?? null;
    const document = new Document(draft);
    this.records.set(document, { id, savedAt: draft.savedAt });
    return document;
  }

  /** Makes it a draft if it is none, to be saved by the next `flush`. */
  changed(document: Document) {
    if (!document.content()) return;
    if (!this.records.has(document)) this.records.set(document, { id: newId(), savedAt: 0 });
    this.unsaved.set(document, (this.latest = Math.max(Date.now(), this.latest + 1)));
  }

  /** A document that was this draft stays as it is, and becomes a new draft at its next change. */
  delete(id: string, known: Document[]) {
    for (const document of [...known, ...this.unsaved.keys()]) {
      if (this.idOf(document) !== id) continue;
      this.records.delete(document);
      this.unsaved.delete(document);
    }
    this.store.remove(this.folder + id);
  }

  flush() {
    for (const [document, changedAt] of this.unsaved)
      if (this.save(document, changedAt)) this.unsaved.delete(document);
    this.refused.value = this.unsaved.size > 0;
  }

  private save(document: Document, changedAt: number): boolean {
    const [record, content] = [this.records.get(document)!, document.content()!];
    // Another tab has saved under this name since, and its work must not be overwritten.
    if ((this.load(record.id) ?? record).savedAt !== record.savedAt) record.id = newId();
    if (isEmpty(content)) return (this.store.remove(this.folder + record.id), true);
    const savedAt = Math.max(changedAt, record.savedAt + 1);
    if (!this.store.save(this.folder + record.id, { ...content, savedAt })) return false;
    record.savedAt = savedAt;
    return true;
  }

  private load(id: string): Draft | null {
    const record = this.store.load(this.folder + id);
    const content = record && keptContent(record);
    return content && { ...content, id, savedAt: Number(record.savedAt) || 0, stored: true };
  }
}
