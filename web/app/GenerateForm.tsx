import { useSignal } from '@preact/signals';
import type { Values } from '../puzzles/types';
import { Button } from '../ui/Button';
import { OptionsForm } from '../ui/OptionsForm';
import type { Workspace } from './workspace';

export function GenerateForm({ workspace }: { workspace: Workspace }) {
  const { opening, labels } = workspace.puzzle;
  const source = workspace.source();
  const recipe = useSignal<Values>('recipe' in source ? source.recipe : {});
  const change = (changed: Values) => (recipe.value = { ...recipe.value, ...changed });
  function onSubmit(event: SubmitEvent) {
    event.preventDefault();
    workspace.generate(recipe.value);
  }
  return (
    <form class="generate" aria-label="Generate an input" onSubmit={onSubmit}>
      <OptionsForm specs={opening.forms.recipe} values={recipe.value} labels={labels} onChange={change} />
      <div class="row">
        <Button look="primary" type="submit">
          Make it
        </Button>
        <Button onClick={() => workspace.generate(change({ seed: Math.floor(Math.random() * 100_000) }))}>
          New seed
        </Button>
      </div>
    </form>
  );
}
