// Which level and route are on screen. The names of the marks are part of the link format.
import { batch } from '@preact/signals';
import { type Solved, useQuery } from '../../app/solved';
import type { Workspace } from '../../app/workspace';
import type { Level, Route, Summary } from './model';

export type Selection = ReturnType<typeof useSelection>;

export function useSelection(workspace: Workspace, solved: Solved<Summary>) {
  const marks = {
    level: workspace.mark('level', 0),
    agent: workspace.mark('agent', 0),
    cell: workspace.mark('cell', -1),
  };
  const index = Math.max(0, Math.min(marks.level.value, solved.summary.levels - 1));
  const later = useQuery<Level>(solved, index ? 'board' : null, { level: index }, 'any');
  // While another level loads, the one before stays up.
  const level = later ?? solved.summary.first!;
  const ready = level.level === index;

  /** A cell with no prisoner, from which a rescue is shown all the same. */
  const cell = marks.cell.value >= 0 && marks.cell.value < level.costs.length ? marks.cell.value : null;
  const agent = cell === null ? Math.min(Math.max(0, marks.agent.value), level.agents - 1) : -1;
  const keep = `${level.level} ${level.width} ${level.height}`;
  const [query, args] = cell === null ? ['route', { agent }] : ['route_through', { cell }];
  const route = useQuery<Route | null>(solved, ready ? query : null, { level: index, ...args }, keep) ?? null;

  const choose = (level: number, agent: number, cell = -1) =>
    batch(() => {
      [marks.level.value, marks.agent.value, marks.cell.value] = [level, agent, cell];
      workspace.playback.seek(0);
    });
  return { level, index, agent, cell, route, keep, choose };
}
