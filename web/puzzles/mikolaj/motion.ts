/** The few curves that all movement in both scenes is made of. */

export const TURN = 2 * Math.PI;

export const clamp = (value: number, low = 0, high = 1) => Math.min(high, Math.max(low, value));

export const mix = (from: number, to: number, part: number) => from + (to - from) * part;

/** How far `value` has come between two marks, from 0 to 1. */
export const between = (value: number, from: number, to: number) => clamp((value - from) / (to - from));

/** From 0 to 1, starting and stopping gently. */
export const smooth = (part: number) => clamp(part) ** 2 * (3 - 2 * clamp(part));

/** Rises from 0 to 1 and falls back. */
export const arch = (part: number) => Math.sin(Math.PI * clamp(part));

/** From 0 to 1, overshooting a little on the way. */
export const pop = (part: number) => part && 1 + 2.7 * (part - 1) ** 3 + 1.7 * (part - 1) ** 2;

/** Looks random, from 0 to 1, but is the same in every frame and in every saved picture. */
export function scatter(index: number, salt = 0): number {
  let bits = Math.imul(index + 1, 0x9e3779b1) ^ Math.imul(salt + 1, 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
  bits = Math.imul(bits ^ (bits >>> 12), 0x297a2d39);
  return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
}

/** The item at `index`, going round and round the list. */
export function cycle<T>(items: readonly [T, ...T[]], index: number): T {
  return items[((index % items.length) + items.length) % items.length] ?? items[0];
}
