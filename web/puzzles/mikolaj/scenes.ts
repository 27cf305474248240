// Which scene is on, and whether it is shown flat or in 3D.
import { batch } from '@preact/signals';
import { useLayoutEffect } from 'preact/hooks';
import type { Workspace } from '../../app/workspace';
import type { Values } from '../types';

export type ViewName = 'flat' | '3d';

const SEEDS = 1_000_000;
/** `opening.txt` is what this gives. */
const OPENING_RECIPE = { seed: 6 };

export function useScenes(workspace: Workspace) {
  const chosen = workspace.mark('view', '');
  const walk = workspace.mark('walk', false);

  function recipe(): Values | null {
    const source = workspace.source();
    if ('recipe' in source) return source.recipe;
    return source.text === workspace.puzzle.opening.text ? OPENING_RECIPE : null;
  }

  // Asking for category C is choosing 3D, and the choice outlasts an edit of the text.
  const view: ViewName =
    chosen.value === '3d' || (!chosen.value && recipe()?.category === 'c') ? '3d' : 'flat';
  useLayoutEffect(() => void (view === '3d' && (chosen.value = view)));

  const keepingMarks = (next: ViewName, open: () => void) => {
    const showsWalk = walk.peek();
    batch(() => {
      open();
      [chosen.value, walk.value] = [next, showsWalk];
    });
  };

  /** The contest's own scene gives way to the other category's. Any other scene stays. */
  function choose(next: ViewName) {
    if (next === view) return;
    const { seed, category, ...changed } = recipe() ?? { pasted: true };
    const swaps = Object.keys(changed).length === 0 && (category === 'c') !== (next === '3d');
    const other = next === '3d' ? { seed, category: 'c' } : { seed };
    keepingMarks(next, () => swaps && workspace.open({ recipe: other }));
  }

  function another() {
    const like = recipe() ?? (view === '3d' ? { category: 'c' } : {});
    keepingMarks(view, () => workspace.generate({ ...like, seed: Math.floor(Math.random() * SEEDS) }));
  }

  const seed = recipe() && Number(recipe()!.seed ?? 0);
  return { view, walk, seed, choose, another };
}
