// Reading and writing the outer layer of a WebAssembly module.

export const SECTION = { custom: 0, type: 1, import: 2, function: 3, global: 6, export: 7, code: 10 };
const FUNCTION_NAMES = 1;

export class Reader {
  at: number;
  private readonly code: Uint8Array;

  constructor(code: Uint8Array, at: number) {
    this.code = code;
    this.at = at;
  }

  number(): number {
    for (let [value, scale] = [0, 1]; ; scale *= 128) {
      const byte = this.code[this.at++]!;
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  }

  signed(): number {
    const from = this.at;
    const value = this.number();
    return this.code[this.at - 1]! & 64 ? value - 128 ** (this.at - from) : value;
  }

  byte = () => this.code[this.at++]!;

  word = () => [0, 1, 2, 3].reduce((sum, place) => sum + this.byte() * 256 ** place, 0);

  /** Text that a zero ends. */
  text(): string {
    const from = this.at;
    this.at = this.code.indexOf(0, from) + 1;
    return new TextDecoder().decode(this.code.subarray(from, this.at - 1));
  }

  /** Bytes that follow their count. */
  bytes(): Uint8Array {
    const length = this.number();
    return this.code.subarray(this.at, (this.at += length));
  }

  name = () => new TextDecoder().decode(this.bytes());

  list<T>(item: () => T): T[] {
    return Array.from({ length: this.number() }, item);
  }
}

export function sectionsOf(code: Uint8Array) {
  const sections = [];
  for (const reader = new Reader(code, 8); reader.at < code.length;) {
    const id = reader.number();
    const start = -reader.bytes().length + reader.at;
    const name = id === SECTION.custom ? new Reader(code, start).name() : '';
    sections.push({ id, name, start, end: reader.at });
  }
  return sections;
}

export const readerOf = (code: Uint8Array, section: number) =>
  new Reader(code, sectionsOf(code).find(({ id }) => id === section)!.start);

/** The names of the imports. Our programs import only functions, so a name's place is its function's number. */
export function importsOf(code: Uint8Array): string[] {
  const reader = readerOf(code, SECTION.import);
  return reader.list(() => {
    const [, name] = [reader.name(), reader.name(), reader.number(), reader.number()];
    return name;
  });
}

/** Always five bytes, as the linker writes them. Below 2^31 that is also a valid signed number. */
export const encoded = (value: number) =>
  [0, 7, 14, 21, 28].map((shift) => ((value >>> shift) & 127) | (shift < 28 ? 128 : 0));

/** The names of the functions that were linked in. */
export function namesIn(code: Uint8Array): string[] {
  const reader = new Reader(code, sectionsOf(code).find(({ name }) => name === 'name')!.start);
  reader.name();
  while (reader.number() !== FUNCTION_NAMES) reader.bytes();
  reader.number();
  return reader.list(() => (reader.number(), reader.name()));
}
