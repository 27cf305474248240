import { useMemo } from 'preact/hooks';
import { Board } from '../../board/Board';
import { numbered, shaded } from '../../board/cells';
import { chosenRoute } from '../../board/routes';
import type { Cell } from '../../board/surface';
import { tiedCells } from '../../board/ties';
import { Tally } from '../../ui/Figures';
import type { Playback } from '../../state/playback';
import { PlaybackBar } from '../../ui/PlaybackBar';
import { Results } from '../../ui/Results';
import { Stage } from '../../ui/Stage';
import { counted } from '../../ui/words';
import type { ViewProps } from '../types';
import { useEditing } from './editing';
import './grid.css';
import { stopMarkers, traveller } from './layers';
import { type Calls, costText, roundedCost, type Route, stopName } from './model';
import { RoutePanel } from './RoutePanel';
import { useStops } from './stops';

export default function View({ workspace, solved }: ViewProps<Calls>) {
  const { playback } = workspace;
  const stops = useStops(workspace, solved);
  const { width, height, costs, walls, isMaze } = stops.board;
  const { route, cells, ties } = stops;
  const editing = useEditing(workspace, stops);

  const ground = useMemo(
    () => shaded(isMaze ? new Uint8Array(costs.length) : costs, 'costs', walls),
    [costs, walls],
  );
  const tied = useMemo(() => ties && tiedCells(ties), [ties]);
  const layers = useMemo(() => {
    let covered: Set<number> | undefined;
    const cover = () => (covered ??= new Set([...cells, ...(route?.path ?? [])]));
    return [
      ground,
      ...(tied ? [tied] : []),
      ...(route ? [chosenRoute(route.path, route.passes)] : []),
      stopMarkers(cells),
      ...(isMaze ? [] : [numbered(costs, cover, walls)]),
    ];
  }, [ground, tied, route, cells.join()]);
  const ticks = useMemo(() => route?.passes.map((at) => ({ at, colour: 'var(--orange)' })), [route]);

  function describe({ index }: Cell) {
    const here = cells.flatMap((cell, stop) => (cell === index ? [stopName(stop, cells)] : []));
    if (ties?.cells[index]) here.push('on a cheapest route');
    return [walls?.[index] ? 'a wall' : `costs ${costText(costs[index]!)}`, ...here].join(' · ');
  }

  const bar = (
    <PlaybackBar
      playback={playback}
      length={route === null ? 0 : route && route.path.length - 1}
      ticks={ticks}
    >
      <CostSoFar route={route} playback={playback} />
    </PlaybackBar>
  );
  return (
    <>
      <Stage workspace={workspace} tools={editing.tools} bar={bar}>
        <Board
          width={width}
          height={height}
          label={`A grid of ${counted(height, 'row')} and ${counted(width, 'column')}. S, G and V put the start, the goal or a via point at the cursor.`}
          layers={layers}
          follow={{ path: route?.path, step: playback.step }}
          moving={[editing.preview, ...(route ? [traveller(route, playback)] : [])]}
          describe={describe}
          {...editing.board}
        />
      </Stage>
      <Results workspace={workspace}>
        <RoutePanel workspace={workspace} solved={solved} stops={stops} />
      </Results>
    </>
  );
}

const CostSoFar = ({ route, playback }: { route?: Route | null; playback: Playback }) => (
  <Tally
    name="Cost"
    value={roundedCost(route?.clock[playback.step.value] ?? 0)}
    total={roundedCost(route?.clock.at(-1) ?? 0)}
  />
);
