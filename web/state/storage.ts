// localStorage that may be full, forbidden or hold anything at all. Every record carries its format version.
import { computed, type Signal, signal } from '@preact/signals';

const PREFIX = 'gridwalk/';
const VERSION = 1;

type Fields = Record<string, unknown>;
export type Backing = Pick<Storage, 'getItem' | 'setItem' | 'removeItem' | 'key' | 'length'>;

export const isRecord = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function guarded<T>(action: () => T, fallback: T): T {
  try {
    return action();
  } catch {
    return fallback;
  }
}

/** Whatever holds work that it means to store. */
interface Keeper {
  flush(): void;
  /** Whether the browser turned some of it down. */
  refused: { readonly value: boolean };
}

export class Store {
  private readonly keepers = signal<Keeper[]>([]);
  /** Whether closing the page would lose work. */
  readonly atRisk = computed(() => this.keepers.value.some(({ refused }) => refused.value));

  /** Even getting at localStorage can throw, hence the function. */
  constructor(private readonly backing: () => Backing) {}

  load(key: string): Fields | null {
    const record = guarded<unknown>(() => JSON.parse(this.backing().getItem(PREFIX + key) ?? ''), null);
    return isRecord(record) && record.version === VERSION ? record : null;
  }

  /** Returns whether it was stored. */
  save(key: string, record: object): boolean {
    const write = () => this.backing().setItem(PREFIX + key, JSON.stringify({ version: VERSION, ...record }));
    return guarded(() => (write(), true), false);
  }

  remove(key: string) {
    guarded(() => this.backing().removeItem(PREFIX + key), undefined);
  }

  /** The rest of each key that starts with `folder`. */
  namesIn(folder: string): string[] {
    const keysOf = (all: Backing) => Array.from({ length: all.length }, (_, index) => all.key(index) ?? '');
    return guarded(() => keysOf(this.backing()), [])
      .filter((key) => key.startsWith(PREFIX + folder))
      .map((key) => key.slice((PREFIX + folder).length));
  }

  register(keeper: Keeper) {
    this.keepers.value = [...this.keepers.peek(), keeper];
  }

  /** Stores all that is waiting, and tries again what was refused. */
  flush = () => {
    for (const keeper of this.keepers.peek()) keeper.flush();
  };

  /** One record that survives a reload. `read` makes a value of whatever was stored, which may be nothing. */
  kept<T extends object>(key: string, read: (record: Fields) => T): Signal<T> & Pick<Keeper, 'refused'> {
    const value = signal(read(this.load(key) ?? {}));
    const refused = signal(false);
    let stored = value.peek();
    const flush = () => {
      if (value.peek() === stored) return;
      refused.value = !this.save(key, value.peek());
      if (!refused.peek()) stored = value.peek();
    };
    value.subscribe(flush);
    this.register({ flush, refused });
    return Object.assign(value, { refused });
  }
}
