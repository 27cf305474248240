/** Python's `judge.trial.Ask`. */
export interface Ask {
  input: string;
  seconds: number;
  output_limit: number;
  phase: 'testing' | 'shrinking' | 'naming';
  done: number;
  total: number | null;
}

/** `compile-error` is only ever the ending of loading a program. */
export const ENDINGS = ['finished', 'crash', 'timeout', 'output-limit', 'unjudged', 'compile-error'] as const;

/** Python's `judge.trial.Run`. */
export interface Run {
  output: string;
  ending: (typeof ENDINGS)[number];
  errors: string;
  cause: string;
  seconds: number;
}

/** The sandbox can fetch nothing, so all that it needs is handed in. */
export interface Load {
  /** Pyodide's files, by name. */
  runtime: Record<string, ArrayBuffer>;
  /** Our own Python modules, by file name. */
  modules: Record<string, string>;
  program: string;
}

export type Reply = Pick<Run, 'ending'> & Partial<Run>;
