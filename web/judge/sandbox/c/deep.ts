// A browser's stack holds some thousands of calls. This lets chosen functions go on, on a fresh one.
import { encoded, importsOf, readerOf, SECTION, sectionsOf } from './wasm.ts';

const OP = {
  if: 4,
  else: 5,
  end: 11,
  call: 16,
  local: 32,
  get: 35,
  set: 36,
  const: 65,
  less: 73,
  add: 106,
  sub: 107,
};
const [I32, I64, F32, F64, NOTHING] = [0x7f, 0x7e, 0x7d, 0x7c, 0x40];
const ZERO: Record<number, number[]> = {
  [I32]: [0x41, 0],
  [I64]: [0x42, 0],
  [F32]: [0x43, 0, 0, 0, 0],
  [F64]: [0x44, 0, 0, 0, 0, 0, 0, 0, 0],
};

type Bytes = ArrayLike<number>;
const sized = (bytes: Bytes): Bytes[] => [encoded(bytes.length), bytes];

function joined(pieces: Bytes[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, 0));
  pieces.reduce((at, piece) => (whole.set(piece, at), at + piece.length), 0);
  return whole;
}

/**
 * Each chosen function moves to the end of the module, and a stub takes its number, so no call needs changing.
 * The stubs count their depth. At `step` one puts its arguments in globals and calls the import `hop`, which
 * must call the export `deep<number>` on a new stack. Also returns the old number of each moved function.
 */
export function deepened(code: Uint8Array, chosen: number[], step: number) {
  const imports = importsOf(code);
  const [types, functions, bodies] = [SECTION.type, SECTION.function, SECTION.code].map((id) =>
    readerOf(code, id),
  );
  const signatures = types!.list(
    () => (types!.number(), [[...types!.bytes()], [...types!.bytes()]] as const),
  );
  const typeOf = functions!.list(() => functions!.number());
  const bodyOf: Bytes[] = bodies!.list(() => bodies!.bytes());
  const globals: Bytes[] = [];
  const exports: Bytes[] = [];
  const firstGlobal = readerOf(code, SECTION.global).number();
  const newGlobal = (type: number) =>
    encoded(firstGlobal + globals.push([type, 1, ...ZERO[type]!, OP.end]) - 1);
  const newFunction = (type: number, body: Bytes) => (
    typeOf.push(type),
    imports.length + bodyOf.push(body) - 1
  );
  const depth = newGlobal(I32);
  const count = (op: number) => [OP.get, ...depth, OP.const, 1, op, OP.set, ...depth];
  const setDepth = (value: number) => [OP.const, ...encoded(value), OP.set, ...depth];
  const plain = signatures.findIndex(([takes, gives]) => !takes.length && !gives.length);
  const origins = new Map<number, number>();

  for (const index of chosen) {
    const at = index - imports.length;
    const [takes, gives] = signatures[typeOf[at]!]!;
    const moved = newFunction(typeOf[at]!, bodyOf[at]!);
    const [given, results] = [takes.map(newGlobal), gives.map(newGlobal)];
    const each = (op: number, slots: number[][]) => slots.flatMap((slot) => [op, ...slot]);
    const call = [OP.call, ...encoded(moved)];
    const resume = newFunction(plain, [0, ...each(OP.get, given), ...call, ...each(OP.set, results), OP.end]);
    const locals = each(
      OP.local,
      takes.map((_, k) => encoded(k)),
    );
    bodyOf[at] = [
      ...[0, OP.get, ...depth, OP.const, ...encoded(step), OP.less, OP.if, gives[0] ?? NOTHING],
      ...[...count(OP.add), ...locals, ...call, ...count(OP.sub), OP.else],
      ...[...locals, ...each(OP.set, given.toReversed()), ...setDepth(0)],
      ...[OP.const, ...encoded(index), OP.call, ...encoded(imports.indexOf('hop'))],
      ...[...setDepth(step), ...each(OP.get, results), OP.end, OP.end],
    ];
    exports.push(joined([...sized(new TextEncoder().encode(`deep${index}`)), [0], encoded(resume)]));
    origins.set(moved, index).set(resume, index);
  }

  const extended = (id: number, end: number, items: Bytes[]) => {
    const reader = readerOf(code, id);
    return [encoded(reader.number() + items.length), code.subarray(reader.at, end), ...items];
  };
  const contentOf = ({ id, start, end }: ReturnType<typeof sectionsOf>[number]): Bytes[] => {
    if (id === SECTION.function) return [encoded(typeOf.length), ...typeOf.map(encoded)];
    if (id === SECTION.code) return [encoded(bodyOf.length), ...bodyOf.flatMap(sized)];
    if (id === SECTION.global) return extended(id, end, globals);
    return id === SECTION.export ? extended(id, end, exports) : [code.subarray(start, end)];
  };
  const sections = sectionsOf(code).flatMap((section) => [
    [section.id],
    ...sized(joined(contentOf(section))),
  ]);
  return { code: joined([code.subarray(0, 8), ...sections]), origins };
}
