declare module 'virtual:starters' {
  /** The files that `pysolver new` writes, by the shape of the input. */
  export const starters: Record<string, Record<string, string>>;
}
