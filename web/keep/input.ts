import type { Source, Values } from '../puzzles/types';
import { isRecord } from './storage';

/** An input as drafts and links hold it. */
export type KeptInput = Source & { options: Values };

/** The page shows settings before Python has checked them, so they must be fit to turn into text. */
const isSetting = (value: unknown) =>
  Array.isArray(value) ? value.every((item) => typeof item === 'string') : !isRecord(value);

const areSettings = (values: unknown): values is Values =>
  isRecord(values) && Object.values(values).every(isSetting);

/** Null if the record has another shape. Python checks the values inside `recipe` and `options`. */
export function keptInput({ text, recipe, options }: Record<string, unknown>): KeptInput | null {
  if (!areSettings(options)) return null;
  if (typeof text === 'string') return { text, options };
  return areSettings(recipe) ? { recipe, options } : null;
}
