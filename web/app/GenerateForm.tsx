import { useSignal } from '@preact/signals';
import type { Values } from '../state/content';
import { Button } from '../ui/Button';
import { OptionsForm } from '../ui/OptionsForm';
import type { Workspace } from '../state/workspace';

export function GenerateForm({ workspace }: { workspace: Workspace }) {
  const { opening, labels } = workspace.puzzle;
  const recipe = useSignal<Values>(workspace.document.recipe.peek() ?? {});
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
        <Button onClick={() => change({ seed: workspace.draw(recipe.value) })}>New seed</Button>
      </div>
    </form>
  );
}
