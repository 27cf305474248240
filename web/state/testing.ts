// The programs that a user tests on one problem, the test's settings, and results that know where they came from.
import { signal } from '@preact/signals';
import { areSettings, type Attachments, same, type Values } from './content';
import { Shelf } from './shelf';
import { isRecord, type Store } from './storage';

/** More than the command line's, since a program in a browser is slower. */
export const DEFAULT_SECONDS = 5;

/** All that a result depends on. A class's marks have no `program`, as each row has its own. */
export interface Basis {
  /** A puzzle's options, or the files of the user's own problem. */
  problem: Values;
  settings: { plan: Values; seconds: number };
  /** Its options hold such things as its language. */
  program?: { text: string; options: Values; attachments?: Attachments };
}

export type Based<T> = T & { basis: Basis };

export class Testing<Result extends object> {
  readonly programs: Shelf;
  readonly settings;
  /** Of the open program's last test. */
  readonly result = signal<Based<Result> | null>(null);
  /** A class's results so far, and how many files it has. */
  readonly marks;

  /** `problem` reads signals. `isResult` tells a stored result from whatever else storage may hold. */
  constructor(
    store: Store,
    name: string,
    private readonly problem: () => Values,
    isResult: (stored: Values) => boolean,
  ) {
    this.programs = new Shelf(store, `${name}-program`, { ownOptions: ['language', 'name'] });
    this.programs.adopt(`program/${name}`, (text) => this.programs.add({ text }));
    this.settings = store.kept(`settings/${name}`, ({ plan, seconds }): Basis['settings'] => ({
      plan: areSettings(plan) ? plan : {},
      seconds: typeof seconds === 'number' && seconds > 0 ? seconds : DEFAULT_SECONDS,
    }));
    this.marks = store.kept(`marks/${name}`, ({ results, size }) => {
      const isSound = (row: unknown): row is Based<Result> =>
        isRecord(row) && isRecord(row.basis) && isRecord(row.basis.problem) && isResult(row);
      return Array.isArray(results) && results.every(isSound)
        ? { results, size: Number(size) || results.length }
        : { results: [], size: 0 };
    });
  }

  /** For a class that is marked now. */
  classBasis(): Basis {
    return { problem: this.problem(), settings: this.settings.value };
  }

  /** For the open program, if it is tested now. */
  basis(): Required<Basis> {
    const { text, options, attachments } = this.programs.document.value;
    const beside = Object.keys(attachments.value).length ? { attachments: attachments.value } : {};
    return { ...this.classBasis(), program: { text: text.value, options: options.value, ...beside } };
  }

  /** What is no longer as it was for a result. With any of it, the result is out of date. */
  changesSince({ basis }: { basis: Basis }): (keyof Basis)[] {
    const now = this.basis();
    const parts = ['program', 'problem', 'settings'] as const;
    return parts.filter((part) => part in basis && !same(basis[part], now[part]));
  }
}
