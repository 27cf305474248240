// Chosen or dropped files, as the input and what goes with it.
import { engine } from '../engine/engine';
import { type BigFile, merged, type Values } from '../state/content';
import type { Workspace } from '../state/workspace';
import { readInput, readText } from '../ui/files';

export async function openFiles(workspace: Workspace, files: File[]) {
  // Python reads the files, so work on the input that they replace must not hold it up.
  const untouched = workspace.solving.invalidate('solving');
  engine.abandon();
  await take(workspace, files);
  if (!untouched.aborted) workspace.solve();
}

async function take({ puzzle, inputs }: Workspace, files: File[]) {
  const options: Values = {};
  let input: { text: string } | BigFile | null | undefined;
  for (const file of files) {
    const option = puzzle.optionFiles?.[file.name.toLowerCase().split('.').at(-1)!];
    if (typeof option === 'string') options[option] = await readText(file);
    else if (input === undefined) input = await readInput(file);
  }
  if (input === null || Object.values(options).includes(null)) return;
  if (!input) return inputs.edit({ options });
  const content = inputs.following(input);
  inputs.add({ ...content, options: merged(content.options ?? {}, options) });
}
