import { useSignal } from '@preact/signals';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import { reportFailure } from '../../ui/queries';
import type { Solved } from '../../state/solved';
import { Board } from '../../board/Board';
import { Camera } from '../../board/camera';
import { type Cell, cellAt } from '../../board/surface';
import { IconButton } from '../../ui/Button';
import { Switch } from '../../ui/controls';
import { PlaybackBar, type Tick } from '../../ui/PlaybackBar';
import { JudgedResults } from '../../judge/JudgedResults';
import { Stage } from '../../ui/Stage';
import { counted, figure } from '../../ui/words';
import { TOUCH_ONLY } from '../../ui/touch';
import type { ViewProps } from '../types';
import { Findings, useDifferences, wrongCells } from './answer';
import { DungeonMap } from './dungeon';
import { hero, trail, wayAhead } from './hero';
import { type Calls, KIND_COLOURS, kindOf, type Summary } from './model';
import { usePlaying } from './playing';
import './rpg.css';
import { Ending, TurnList, TurnOnShow } from './Turns';

const AXES = { column: 'Column', row: 'Row', rowFirst: true };
const CLOSE_UP_PIXELS = 44;
const HINT = TOUCH_ONLY
  ? 'Tap a cell to see what it holds, and the hero’s next visit.'
  : 'Point at a monster or a box to see what it holds. Pick a cell to go to the hero’s next visit.';

export default function View({ workspace, solved }: ViewProps<Calls>) {
  const { playback } = workspace;
  const { summary } = solved;
  const camera = useMemo(() => new Camera(), []);
  const map = useMemo(() => new DungeonMap(summary, playback.step), [summary]);
  const showTrail = workspace.viewState('trail', true);
  const playing = usePlaying(workspace, summary);
  const differences = useDifferences(workspace, solved);
  const contentsOf = useContents(solved);

  const layers = useMemo(
    () => [map.ground, ...(showTrail.value ? [wayAhead(summary)] : []), map.figures],
    [map, showTrail.value],
  );
  const ticks = useMemo(() => ticksOf(summary), [summary]);
  const heroAt = (turn: number) =>
    cellAt(summary.path[Math.min(turn, summary.played.length)]!, summary.width);
  useLayoutEffect(() => playback.step.subscribe((turn) => camera.reveal(heroAt(turn))), [summary]);

  function describe({ index }: Cell) {
    const turn = playback.step.value;
    const [look, cleared] = [map.lookAt(index, 0), map.clearedIn[index]!];
    const holds = look && look.figure !== 'wall' && look.figure !== 'trap';
    const printed = differences?.cells.find(([cell]) => cell === index)?.[1];
    const parts = [
      heroAt(turn).index === index && 'The hero',
      (holds && contentsOf(index)) ||
        (look?.name ?? (index === summary.path[0] ? 'The starting cell' : 'Floor')),
      cleared > 0 && `${cleared <= turn ? 'gone since' : 'goes in'} turn ${figure(cleared)}`,
      printed && `your output has '${printed}'`,
    ];
    return parts.filter(Boolean).join(' · ');
  }

  function goToVisit({ index }: Cell) {
    const visits = summary.falls.filter(([, cell]) => cell === index).map(([turn]) => turn);
    visits.push(summary.path.indexOf(index), summary.path.indexOf(index, playback.step.peek() + 1));
    const inOrder = visits.filter((turn) => turn >= 0).sort((a, b) => a - b);
    const next = inOrder.find((turn) => turn > playback.step.peek()) ?? inOrder[0];
    if (next !== undefined) playback.seek(next);
  }

  const tools = (
    <>
      {playing.tools}
      <Switch on={showTrail.value} onChange={(on) => (showTrail.value = on)}>
        Trail
      </Switch>
      <IconButton
        icon="person"
        label="Zoom to the hero"
        onClick={() => camera.reveal(heroAt(playback.step.peek()), CLOSE_UP_PIXELS)}
      />
    </>
  );
  const bar = (
    <PlaybackBar
      playback={playback}
      length={summary.played.length}
      ticks={ticks}
      unit="Turn"
      keys={!playing.on}
    />
  );
  const findings = differences && (
    <>
      <Findings differences={differences} />
      {differences.findings.length > 0 && <TurnOnShow solved={solved} playback={playback} />}
    </>
  );
  return (
    <>
      <Stage workspace={workspace} tools={tools} bar={bar}>
        <Board
          width={summary.width}
          height={summary.height}
          label={`The dungeon: ${counted(summary.height, 'row')} and ${counted(summary.width, 'column')}`}
          axes={AXES}
          camera={camera}
          layers={layers}
          moving={[
            ...(showTrail.value ? [trail(summary, playback), map.uncover] : []),
            hero(summary, playback),
            ...(differences ? [wrongCells(differences)] : []),
          ]}
          describe={describe}
          hint={playing.hint ?? HINT}
          onPick={playing.on ? undefined : goToVisit}
        />
      </Stage>
      <JudgedResults workspace={workspace} findings={findings}>
        <Ending solved={solved} playback={playback} />
        {workspace.panel.value === 'result' && <TurnOnShow solved={solved} playback={playback} />}
        <TurnList solved={solved} playback={playback} />
      </JudgedResults>
    </>
  );
}

function ticksOf(summary: Summary): Tick[] {
  const ticks: Tick[] = [];
  for (let at = 1; at < summary.kinds.length; at++) {
    const colour = KIND_COLOURS[kindOf(summary, at)!];
    if (colour) ticks.push({ at, colour });
  }
  return ticks;
}

/** A cell's monster or box in words. Python is asked for one at a time, as there can be millions. */
function useContents(solved: Solved<Calls>) {
  const told = useSignal<{ solved: Solved; cell: number; words: string | null } | null>(null);
  const asked = useMemo(() => ({ cell: -1 }), [solved]);
  return (cell: number) => {
    if (asked.cell !== cell) {
      asked.cell = cell;
      solved.ask('contents', { cell }).then((words) => (told.value = { solved, cell, words }), reportFailure);
    }
    return told.value?.solved === solved && told.value.cell === cell ? told.value.words : null;
  };
}
