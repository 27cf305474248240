// The trip on screen, and the ways to change its stops. A stop is a letter in the text, or an option.
import { useSignal } from '@preact/signals';
import { useLayoutEffect } from 'preact/hooks';
import type { Solved } from '../../state/solved';
import { useKeptQuery, useQuery } from '../../ui/queries';
import type { Workspace } from '../../state/workspace';
import type { Grip } from '../../board/input';
import { say } from '../../ui/toast';
import type { Values } from '../../state/content';
import { type Calls, placeOf } from './model';

export type Stops = ReturnType<typeof useStops>;

export function useStops(workspace: Workspace, solved: Solved<Calls>) {
  const { scenarios, cases } = solved.summary;
  const [scenario, picked] = [workspace.viewState('scenario', 0), workspace.viewState('case', 0)];
  const chosen = scenarios ? scenario : picked;
  const trip = Math.max(0, Math.min(chosen.value, (scenarios || cases) - 1));
  const isLater = trip > 0 && !scenarios;
  const later = useKeptQuery(solved, isLater ? 'board' : null, { trip }, isLater ? 'any' : undefined);
  // While another case loads, the one before stays up.
  const board = later.value ?? solved.summary;
  const { width, height, walls, lettered } = board;
  const held = useSignal<{ stop: number; cell: number; dropped?: true } | null>(null);
  // A dropped stop stays where it is until the result of its move has come.
  useLayoutEffect(() => void (held.peek()?.dropped && (held.value = null)), [solved]);

  const { stop, cell } = held.value ?? {};
  const query = held.value ? 'preview' : 'route';
  const args = held.value ? { trip, stop, cell } : { trip };
  const shown = useQuery(
    solved,
    !isLater || later.isCurrent ? query : null,
    args,
    `${board.trip} ${width} ${height}`,
  );
  const showTies = workspace.viewState('ties', false);
  const wantsTies = showTies.value && !held.value && (!isLater || later.isCurrent);
  const ties = useQuery(solved, wantsTies ? 'ties' : null, { trip });
  const settled = (scenarios && shown?.stops) || board.stops;
  const cells = settled.map((at, index) => (index === stop ? cell! : at));
  const via = (workspace.options.via ?? []) as string[];

  function set(options: Values) {
    // A scenario that is changed becomes a route of the user's own.
    const own = scenarios && {
      from_: placeOf(settled[0]!, width),
      to: placeOf(settled.at(-1)!, width),
      via: undefined,
      diagonals: true,
      scenarios: undefined,
    };
    workspace.editFromBoard({ options: { ...own, ...options } });
  }
  const setVia = (places: string[]) => set({ via: places.length ? places : undefined });

  function isOpen(to: number) {
    if (walls?.[to]) say('That cell is a wall.');
    return !walls?.[to];
  }

  function move(stop: number, to: number) {
    const place = placeOf(to, width);
    if (lettered[stop])
      void workspace.edit<Calls>('move_letter', { old: settled[stop]!, new: to, trip: board.trip });
    else if (stop === 0) set({ from_: place });
    else if (stop === settled.length - 1) set({ to: place });
    else setVia(via.map((old, index) => (index === stop - 1 ? place : old)));
  }

  /** `onClick` is for a drag that never left its cell. */
  function carry(stop: number, grabbed: number, onClick?: () => void): Grip {
    const [home, release] = [settled[stop]!, () => void (held.value = null)];
    workspace.playback.seek(0);
    return {
      move({ index }) {
        if (held.peek() || index !== grabbed) held.value = { stop, cell: index };
      },
      cancel: release,
      drop({ index }) {
        if (!held.peek()) return onClick?.();
        if (index === home || !isOpen(index)) return release();
        held.value = { stop, cell: index, dropped: true };
        move(stop, index);
      },
    };
  }

  return {
    trip,
    board,
    cells,
    /** Undefined while it is being found. */
    route: shown?.route,
    showTies,
    ties,
    carry,
    put: (stop: number, to: number) => to !== settled[stop] && isOpen(to) && move(stop, to),
    addVia: (to: number) => isOpen(to) && setVia([...(scenarios ? [] : via), placeOf(to, width)]),
    removeVia: (stop: number) => setVia(via.filter((_, index) => index !== stop - 1)),
    choose: (trip: number) => {
      chosen.value = trip;
      workspace.playback.seek(0);
    },
  };
}
