import type { Source, Values } from '../puzzles/types';
import { isRecord } from './storage';

/** An input as drafts and links hold it. */
export type KeptInput = Source & { options: Values };

/** Null if the record has another shape. Python checks the values inside `recipe` and `options`. */
export function keptInput({ text, recipe, options }: Record<string, unknown>): KeptInput | null {
  if (!isRecord(options)) return null;
  if (typeof text === 'string') return { text, options };
  return isRecord(recipe) ? { recipe, options } : null;
}
