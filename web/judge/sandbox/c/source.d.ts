declare module 'virtual:compiler' {
  export const source: import('./compiler.worker').Source;
}
