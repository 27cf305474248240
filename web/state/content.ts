// What a document holds, as plain data: the form in which it is opened, stored and sent in a link.
import { isRecord } from './storage';

/** Options of a solver or a generator, by their Python field names. Absent means the default. */
export type Values = Record<string, unknown>;
export type Source = { text: string } | { recipe: Values };
/** Texts that go with a document, by name, such as the output pasted for an input. */
export type Attachments = Record<string, string>;
/** What is selected and how it is shown. Numbers are places in one input; the rest are the user's taste. */
export type ViewValues = Record<string, number | string | boolean>;

/** Input that is too big for the editor, or is not text. */
export interface BigFile {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
}

export type KeptContent = Source & { options: Values; attachments?: Attachments };
export type Content = (Source | BigFile) & { options?: Values; attachments?: Attachments; view?: ViewValues };

/** An option changed to null or undefined goes back to its default. */
export const merged = (options: Values, changed: Values = {}): Values =>
  Object.fromEntries(Object.entries({ ...options, ...changed }).filter(([, value]) => value != null));

/** Whether two pieces of JSON are equal, in whatever order their keys were set. */
export function same(one: unknown, other: unknown): boolean {
  if (typeof one !== 'object' || typeof other !== 'object' || !one || !other) return one === other;
  const [left, right] = [one as Values, other as Values];
  return Object.keys({ ...left, ...right }).every((key) => same(left[key], right[key]));
}

export const tasteIn = (view: ViewValues): ViewValues =>
  Object.fromEntries(Object.entries(view).filter(([, value]) => typeof value !== 'number'));

const isText = (value: unknown) => typeof value === 'string';

/** The page shows settings before Python has checked them, so they must be fit to turn into text. */
const isSetting = (value: unknown) => (Array.isArray(value) ? value.every(isText) : !isRecord(value));

export const areSettings = (values: unknown): values is Values =>
  isRecord(values) && Object.values(values).every(isSetting);

const areTexts = (values: unknown): values is Attachments =>
  isRecord(values) && Object.values(values).every(isText);

/** Null if the record has another shape. Python checks the values inside `recipe` and `options`. */
export function keptContent({ text, recipe, options, attachments }: Values): KeptContent | null {
  if (!areSettings(options)) return null;
  const rest = { options, ...(areTexts(attachments) && { attachments }) };
  if (typeof text === 'string') return { text, ...rest };
  return areSettings(recipe) ? { recipe, ...rest } : null;
}
