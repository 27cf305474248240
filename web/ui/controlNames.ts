// Python's messages name an option by its flag. In the page the same option is a control with a label.
import type { About, OptionSpec } from '../state/puzzle';
import { capitalised } from './words';

/** The labels of a test's settings, which every judged puzzle shares. */
export const PLAN_LABELS = {
  cases: 'Generated inputs',
  max_size: 'Most rows and columns',
  min_cost: 'Least time of a cell',
  max_cost: 'Greatest time of a cell',
  time_limit: 'Seconds for each run',
};

export const labelOf = (name: string, labels?: Record<string, string>) =>
  labels?.[name] ?? capitalised(name.replaceAll('_', ' ').trim());

/** A flag with the value after it, if any. One in straight quotes is the user's own text. */
const FLAG = /(?<![\w'"-])--([a-z]+(?:-[a-z]+)*)(?: (\d+(?:,\d+)*|[a-z]+(?:-[a-z]+)*))?/g;

export const optionsNamedIn = (message = '') =>
  [...message.matchAll(FLAG)].map(([, flag]) => flag!.replaceAll('-', '_'));

/** `message` with each flag of these controls turned into its label. `more` has further labels, which come first. */
export function explained(message: string, puzzle: About | null, more: Record<string, string> = {}): string {
  const { options = [], recipe = [] } = puzzle?.opening.forms ?? {};
  return message.replaceAll(FLAG, (found, flag: string, value?: string) => {
    const name = flag.replaceAll('-', '_');
    const spec: OptionSpec | undefined = [...options, ...recipe].find((spec) =>
      [name, `${name}_`].includes(spec.name),
    );
    const label = more[name] ?? (spec && labelOf(spec.name, puzzle?.labels));
    if (!label) return found;
    if (value && (/^\d/.test(value) || spec?.choices.includes(value)))
      return `“${label}: ${capitalised(value)}”`;
    return `“${label}”${value ? ` ${value}` : ''}`;
  });
}
