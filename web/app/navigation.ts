// Which puzzle is on screen, as the address says: `#rescue`, or `#rescue/1/…` for a link.
import { signal } from '@preact/signals';
import { engine } from '../engine/engine';
import { LinkError, readLink } from '../state/link';
import { type Puzzle, puzzleNamed, PUZZLES } from '../puzzles/registry';
import { Workspace } from '../state/workspace';
import { reportFailure } from '../ui/queries';
import { store } from '../ui/store';

const workspaces = new Map<Puzzle, Workspace>();
const addressed = () => puzzleNamed(location.hash.slice(1).split('/')[0]!);

function workspaceOf(puzzle: Puzzle): Workspace {
  if (!workspaces.has(puzzle))
    workspaces.set(puzzle, new Workspace(puzzle, { store, python: engine, report: reportFailure }));
  return workspaces.get(puzzle)!;
}

export const current = signal(workspaceOf(addressed() ?? PUZZLES[0]!));
export const linkProblem = signal<string | null>(null);

async function follow(first: boolean) {
  const address = location.hash;
  const [, ...link] = address.split('/');
  const workspace = workspaceOf(addressed() ?? PUZZLES[0]!);
  if (first || workspace !== current.peek()) {
    current.peek().setActive(false);
    current.value = workspace;
    workspace.setActive(true);
  }
  document.title = `${workspace.puzzle.title} · Gridwalk`;
  linkProblem.value = null;
  workspace.onChange = () => {};
  if (!link.length) return;
  try {
    if (!addressed())
      throw new LinkError('This link is for a puzzle that this version of Gridwalk does not have.');
    const shared = await readLink(link.join('/'));
    if (location.hash !== address) return;
    workspace.inputs.show(shared);
  } catch (error) {
    if (!(error instanceof LinkError)) throw error;
    if (location.hash === address) linkProblem.value = error.message;
  }
  dropOnChange(workspace, address);
}

/** Once the input is no longer the link's, a reload has to bring back the draft. */
function dropOnChange(workspace: Workspace, address: string) {
  workspace.onChange = () => {
    if (location.hash === address) history.replaceState(null, '', `#${workspace.puzzle.name}`);
  };
}

/** Puts a link to the input on screen into the address bar, and returns the whole address. */
export function showLink(workspace: Workspace, link: string): string {
  history.replaceState(null, '', `#${workspace.puzzle.name}/${link}`);
  dropOnChange(workspace, location.hash);
  return location.href;
}

/** Takes the input on screen over to another puzzle. */
export function carryTo(puzzle: Puzzle) {
  const { file, text } = current.peek().document;
  workspaceOf(puzzle).inputs.replace(file.peek() ?? { text: text.peek() });
  location.hash = puzzle.name;
}

export function startNavigation() {
  engine.onLoss = () => {
    const { solving } = current.peek();
    if (solving.status.peek() !== 'faulty') solving.invalidate('stopped', true);
  };
  addEventListener('hashchange', () => void follow(false));
  void follow(true);
}
