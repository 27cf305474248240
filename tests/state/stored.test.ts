// What the first release's own page stored and linked, recorded from it. The fixtures are never edited.
import { expect, test } from 'vitest';
import { MAX_EDITABLE, UNDO_STEPS } from '../../web/state/document';
import { readLink, writeLink } from '../../web/state/link';
import recorded from '../cases/stored/first-release.json';
import withAttachments from '../cases/stored/workbench.json';
import { Disk, enter, OPENING, Tab } from './tab';

const storage: Record<string, string> = recorded.storage;
const stored = (key: string) =>
  JSON.parse(storage[`gridwalk/${key}`] ?? '{"text":""}') as Record<string, unknown>;

test.each([
  ['rescue', false],
  ['rescue', true],
  ['rpg', false],
  ['mikolaj', false],
  ['grid', false],
])('the drafts, answer and program of %s open whole, visit after visit (storage full: %s)', (name, full) => {
  const disk = Object.assign(new Disk(storage), { full });
  const drafts = Object.keys(storage)
    .filter((key) => key.startsWith(`gridwalk/draft/${name}/`))
    .map((key) => stored(key.slice('gridwalk/'.length)))
    .reverse();
  const essence = ({ text, recipe, options }: Record<string, unknown>) => ({ text, recipe, options });
  for (let visit = 0; visit < 3; visit++) {
    const tab = new Tab(disk, name);
    expect(tab.workspace.inputs.drafts.list().map(essence)).toEqual(drafts.map(essence));
    expect(essence(tab.workspace.document.content()!)).toEqual(essence(drafts[0]!));
    expect(tab.workspace.answer.value).toBe(stored(`answer/${name}`).text);
    expect(tab.testing.programs.document.value.text.value).toBe(stored(`program/${name}`).text);
    tab.close();
  }
});

test('its links are read whole, and written the same', async () => {
  const read = (name: keyof typeof recorded.links) =>
    readLink(recorded.links[name].address.slice(name.length + 2));
  expect(await read('rescue')).toEqual({
    text: '1\n3 4\n1 1 1 1\n1 9 2 9\n1 9 3 9\n3 3\n0 0\n',
    options: { count_entry: true },
    view: { agent: 1, step: 2 },
  });
  for (const name of ['rescue', 'rpg', 'mikolaj', 'grid'] as const)
    expect(await readLink((await writeLink(await read(name)))!)).toEqual(await read(name));
});

test('programs with a language, settings, marks and what was open are read', () => {
  const { workspace, testing } = new Tab(new Disk(withAttachments));
  expect([workspace.document.text.value, workspace.answer.value]).toEqual(['1 1 1 5 0 0', '0 1']);
  expect(workspace.viewState('agent', 0).value).toBe(2);
  expect(testing.basis()).toEqual({
    problem: {},
    settings: { plan: { cases: 3 }, seconds: 9 },
    program: { text: 'int main() {}', options: { language: 'cpp' } },
  });
  expect(testing.marks.value.size).toBe(2);
  expect(testing.changesSince(testing.marks.value.results[0]!)).toEqual(['problem']);
});

test('a link carries the texts that go with a document, but never a pasted answer', async () => {
  const problem = { text: 'right', options: {}, attachments: { 'gen.py': 'print(1)' }, view: {} };
  expect(await readLink((await writeLink(problem))!)).toEqual(problem);
  const { workspace } = new Tab(new Disk());
  workspace.inputs.attach('answer', 'private');
  expect(workspace.shared()).toEqual({ text: OPENING, options: {}, view: {} });
});

test('a run of random seeds leaves one draft, and one that was changed stays', () => {
  const { workspace } = new Tab(new Disk());
  const seeds = () => workspace.inputs.drafts.list().map((draft) => 'recipe' in draft && draft.recipe.seed);
  workspace.generate({ seed: -1 });
  const drawn = [1, 2, 3].map((rows) => workspace.draw({ rows }));
  expect(seeds()).toEqual([drawn[2], -1]);
  workspace.inputs.edit({ options: { goal: 'far' } });
  expect([workspace.draw({}), drawn[2], -1]).toEqual(seeds());
});

test('undo has a limit, and goes back to an input that is too big for the editor', () => {
  const { inputs } = new Tab(new Disk()).workspace;
  for (let step = 0; step < 3 * UNDO_STEPS; step++) inputs.edit({ text: String(step) });
  inputs.replace({ text: 'x'.repeat(MAX_EDITABLE + 1) });
  enter(inputs, 'typed', 'input.type', 'end');
  inputs.undo();
  expect(inputs.document.value.file.value?.bytes.length).toBe(MAX_EDITABLE + 1);
  while (inputs.canUndo.value) inputs.undo();
  expect(inputs.document.value.text.value).toBe(String(2 * UNDO_STEPS + 1));
});
