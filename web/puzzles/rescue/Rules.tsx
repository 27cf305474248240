import { Glossary } from '../../ui/Glossary';

const FORMAT = `Z            number of levels; then, for each:
M N          rows, columns
L1 … LN      M lines of times
X Y          a prisoner; any number of lines
0 0          the last agent; the level ends`;

const READINGS = [
  [
    'Y runs',
    'Down: Y = 1 is the first line, so the entry is bottom left. Up: it is the last, so the entry is top left.',
  ],
  ['Count the entry cell', 'K also includes the seconds of the cell that the agent starts in.'],
  ['No last agent on 0 0', 'The 0 0 only ends the level, and nobody crosses without a prisoner.'],
  ['Output layout', 'K, S and MAP on one line, or stacked on three.'],
];

export default function Rules() {
  return (
    <>
      <p>
        Each level of a prison is a grid. An agent comes in by the entry (1, M), picks up one prisoner, and
        leaves by the exit (N, 1) as fast as possible.
      </p>
      <ul>
        <li>X is the column and Y the row, both from 1. Moves go to the four neighbours, and N is up.</li>
        <li>Entering a cell takes the seconds written in it, every time. They may be 0.</li>
        <li>A route may cross the entry or the exit on its way. Agents do not hinder each other.</li>
        <li>A prisoner may be in a door, and two may share a cell.</li>
      </ul>
      <h3>Input</h3>
      <pre>{FORMAT}</pre>
      <h3>Output</h3>
      <p>
        A line for each agent: <code>K S MAP</code>. K is the least total time. S is the number of{' '}
        <strong>different</strong> cells on the route, the entry included. MAP is the moves, as N, E, S and W.
      </p>
      <p>
        Fastest routes often tie, and S depends on the route, so your output can differ from ours and still be
        right. “Check an answer” accepts every fastest route.
      </p>
      <h3>Readings</h3>
      <p>
        The statement leaves four things open. If you have your course’s example, check its answer here: the
        verdict names the readings that it fits.
      </p>
      <Glossary entries={READINGS} />
    </>
  );
}
