// Lookups in the `Calls` that `npm run types` writes for each part of Python.

export type Name<Calls> = keyof Calls & string;
export type Args<Calls, N extends keyof Calls> = Calls[N] extends { args: infer A } ? A : never;
export type Result<Calls, N extends keyof Calls> = Calls[N] extends { result: infer R } ? R : never;

/** Any one call, as its name and its arguments. */
export type Question<Calls> = { [N in Name<Calls>]: [name: N, args: Args<Calls, N>] }[Name<Calls>];

/** What every puzzle's page answers. */
export interface PageCalls {
  summary: { result: unknown };
}
/** For code that passes calls on without knowing whose they are. */
export type AnyCalls = Record<string, { args: object; result: unknown }> & PageCalls;
