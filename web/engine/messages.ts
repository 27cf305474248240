import type { Fault } from './python/bridge.ts';

/** A method of `pysolver.bridge.Bridge`. A `source` of bytes travels apart from the JSON, as `data`. */
export interface Request {
  method: string;
  args: Record<string, unknown>;
  data?: Uint8Array;
}

export type { Fault };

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
