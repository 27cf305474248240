// Every folder here with an `about.ts`, a `View.tsx` and a `Rules.tsx` is a puzzle.
import type { ComponentType } from 'preact';
import type { About } from '../state/puzzle';
import type { ViewProps } from './types';

type Lazy<Props> = () => Promise<ComponentType<Props>>;

export interface Puzzle extends About {
  name: string;
  loadView: Lazy<ViewProps>;
  loadRules: Lazy<object>;
}

const abouts = import.meta.glob<About>('./*/about.ts', { eager: true, import: 'default' });
const views = import.meta.glob<ComponentType<ViewProps>>('./*/View.tsx', { import: 'default' });
const rules = import.meta.glob<ComponentType>('./*/Rules.tsx', { import: 'default' });

export const PUZZLES: Puzzle[] = Object.entries(abouts)
  .map(([path, about]) => {
    const name = path.split('/')[1]!;
    return {
      ...about,
      name,
      loadView: views[`./${name}/View.tsx`]!,
      loadRules: rules[`./${name}/Rules.tsx`]!,
    };
  })
  .sort((a, b) => a.order - b.order);

export const puzzleNamed = (name: string | null) => PUZZLES.find((puzzle) => puzzle.name === name);
