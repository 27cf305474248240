// localStorage that may be full, forbidden or hold anything at all. Every record carries its format version.
import { type Signal, signal } from '@preact/signals';

const PREFIX = 'gridwalk/';
const VERSION = 1;

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function guarded<T>(action: () => T, fallback: T): T {
  try {
    return action();
  } catch {
    return fallback;
  }
}

export function load(key: string): Record<string, unknown> | null {
  const record = guarded<unknown>(() => JSON.parse(localStorage.getItem(PREFIX + key) ?? ''), null);
  return isRecord(record) && record.version === VERSION ? record : null;
}

/** Returns whether it was stored. */
export function store(key: string, record: object): boolean {
  const write = () => localStorage.setItem(PREFIX + key, JSON.stringify({ version: VERSION, ...record }));
  return guarded(() => (write(), true), false);
}

export function remove(key: string) {
  guarded(() => localStorage.removeItem(PREFIX + key), undefined);
}

/** The rest of each key that starts with `folder`. */
export function namesIn(folder: string): string[] {
  const keys = guarded(() => Object.keys(localStorage), []);
  return keys
    .filter((key) => key.startsWith(PREFIX + folder))
    .map((key) => key.slice((PREFIX + folder).length));
}

const kept = new Map<string, Signal<string>>();

/** A text that survives a reload. The same key always gives the same signal. */
export function keptText(key: string): Signal<string> {
  if (!kept.has(key)) {
    const stored = load(key)?.text;
    const text = signal(typeof stored === 'string' ? stored : '');
    let last = text.peek();
    text.subscribe((value) => {
      if (value !== last) store(key, { text: (last = value) });
    });
    kept.set(key, text);
  }
  return kept.get(key)!;
}
