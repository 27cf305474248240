/** A method of `pysolver.bridge.Bridge`. `data` arrives there as the argument `source`. */
export interface Request {
  method: string;
  args: Record<string, unknown>;
  data?: Uint8Array;
}

/** Python's InputError. */
export interface Fault {
  message: string;
  line: number | null;
  column: number | null;
  option: string | null;
}

export interface Reply {
  value?: unknown;
  fault?: Fault;
}

export type ToWorker =
  | { kind: 'start'; runtimeUrl: string; packageUrl: string; judgePackagesUrl: string; lifeline: string }
  | ({ kind: 'call' } & Request);

export type FromWorker =
  | { kind: 'ready' }
  | { kind: 'progress'; done: number }
  | { kind: 'reply'; reply: Reply }
  | { kind: 'failed'; cause: 'download' | 'memory' | 'crash'; detail: string };
