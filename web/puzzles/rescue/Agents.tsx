// The level picker, the chosen route in figures, and the list of agents.
import { useState } from 'preact/hooks';
import { TiesNote } from '../../board/ties';
import type { Solved } from '../../state/solved';
import { useQuery } from '../../ui/queries';
import { Figures } from '../../ui/Figures';
import { Pager } from '../../ui/Pager';
import { VirtualList } from '../../ui/VirtualList';
import { counted } from '../../ui/words';
import type { Calls, Row } from './model';
import type { Selection } from './selection';

interface Props {
  solved: Solved<Calls>;
  selection: Selection;
}

const SHOWN_MOVES = 5000;

export function Agents({ solved, selection }: Props) {
  const { level, agent, choose, keep, ask } = selection;
  const [[start, stop], setRange] = useState([0, 0]);
  const fetched = useQuery(solved, ask('rows'), { level: level.level, start, stop }, keep);
  const widest = (text: (row: Row) => string) =>
    `${Math.max(4, ...(fetched?.rows ?? []).map((row) => text(row).length)) + 1}ch`;
  const columns = {
    '--agent': `${String(level.agents).length}ch`,
    '--place': widest(({ prisoner }) => String(prisoner)),
    '--time': widest(({ time }) => time),
    '--cells': widest(({ cells }) => String(cells)),
  };
  return (
    <div class="agents" style={columns}>
      <LevelPicker solved={solved} selection={selection} />
      <ChosenRoute selection={selection} />
      <div class="columns list-head agent-row" aria-hidden="true">
        <span>Agent</span>
        <span>X, Y</span>
        <span>K</span>
        <span>S</span>
        <span>MAP</span>
      </div>
      <VirtualList
        label="Agents"
        count={level.agents}
        rowHeight={30}
        selected={agent}
        onSelect={(index) => choose(level.level, index)}
        onRange={(...range) => setRange(range)}
      >
        {(index) => <AgentRow number={index + 1} row={fetched?.rows[index - fetched.start]} />}
      </VirtualList>
    </div>
  );
}

const AgentRow = ({ number, row }: { number: number; row?: Row }) => (
  <div class="columns agent-row">
    <span>{number}</span>
    {row && (
      <>
        <span>{row.prisoner?.join(', ') ?? 'none'}</span>
        <strong>
          <span class="hidden">K </span>
          {row.time}
        </strong>
        <span>
          <span class="hidden">S </span>
          {row.cells}
        </span>
        <code>{row.moves}</code>
      </>
    )}
  </div>
);

function LevelPicker({ solved, selection: { level, index, choose } }: Props) {
  const sizes = [
    counted(level.height, 'row'),
    counted(level.width, 'column'),
    counted(level.prisoners.length, 'prisoner'),
  ];
  return (
    <Pager
      noun="level"
      count={solved.summary.levels}
      index={index}
      onChange={(next) => choose(next, 0)}
      aside={sizes.join(', ')}
    />
  );
}

function ChosenRoute({ selection: { route, agent, cell, showTies, ties } }: Pick<Props, 'selection'>) {
  const place = route?.prisoner && `X ${route.prisoner[0]}, Y ${route.prisoner[1]}`;
  const pickup = route?.pickup ?? route?.moves.length ?? 0;
  const moves = route?.moves.slice(0, SHOWN_MOVES) ?? '';
  const title =
    cell !== null
      ? `A rescue from ${place}`
      : `Agent ${agent + 1}: ${place ? `prisoner at ${place}` : 'no prisoner'}`;
  return (
    <Figures
      title={route ? title : agent < 0 && cell === null ? 'This level has no agents' : 'The route'}
      figures={{ 'K, seconds': route?.time, 'S, cells': route?.cells, Moves: route?.moves.length }}
    >
      <code class="moves" role="region" aria-label="MAP" tabIndex={0}>
        <span class="leg-in">{moves.slice(0, pickup)}</span>
        <span class="leg-out">{moves.slice(pickup)}</span>
        {route && route.moves.length > SHOWN_MOVES && '…'}
      </code>
      {route && <TiesNote on={showTies} ties={ties} best="fastest" />}
    </Figures>
  );
}
