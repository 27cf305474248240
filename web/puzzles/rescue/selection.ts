// Which level and route are on screen.
import { batch } from '@preact/signals';
import type { Name } from '../../engine/calls';
import type { Solved } from '../../state/solved';
import { useKeptQuery, useQuery } from '../../ui/queries';
import type { Workspace } from '../../state/workspace';
import type { Calls } from './model';

export type Selection = ReturnType<typeof useSelection>;

export function useSelection(workspace: Workspace, solved: Solved<Calls>) {
  const chosen = {
    level: workspace.viewState('level', 0),
    agent: workspace.viewState('agent', 0),
    cell: workspace.viewState('cell', -1),
  };
  const index = Math.max(0, Math.min(chosen.level.value, solved.summary.levels - 1));
  const later = useKeptQuery(solved, index ? 'board' : null, { level: index }, index ? 'any' : undefined);
  // While another level loads, the one before stays up.
  const level = later.value ?? solved.summary.first!;
  /** Null until then, because the level on show may be one that Python no longer has. */
  const ask = <N extends Name<Calls>>(query: N) => (!index || later.isCurrent ? query : null);

  /** A cell with no prisoner, from which a rescue is shown all the same. */
  const cell = chosen.cell.value >= 0 && chosen.cell.value < level.costs.length ? chosen.cell.value : null;
  const agent = cell === null ? Math.min(Math.max(0, chosen.agent.value), level.agents - 1) : -1;
  const keep = `${level.level} ${level.width} ${level.height}`;
  const [query, args] =
    cell === null ? (['route', { agent }] as const) : (['route_through', { cell }] as const);
  const route = useQuery(solved, ask(query), { level: index, ...args }, keep) ?? null;

  const showTies = workspace.viewState('ties', false);
  const turn = cell ?? level.prisoners[agent] ?? null;
  const wantsTies = showTies.value && (cell !== null || agent >= 0);
  const ties = useQuery(solved, wantsTies ? ask('ties') : null, { level: index, cell: turn });

  const choose = (level: number, agent: number, cell = -1) =>
    batch(() => {
      [chosen.level.value, chosen.agent.value, chosen.cell.value] = [level, agent, cell];
      workspace.playback.seek(0);
    });
  return { level, index, agent, cell, route, showTies, ties, keep, ask, choose };
}
