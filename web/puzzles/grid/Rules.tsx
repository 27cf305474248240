import { Glossary } from '../../ui/Glossary';

const FORMS = [
  ['Numbers', 'Split by spaces, tabs, commas or semicolons. They are 0 or more, and may have decimals.'],
  ['Packed digits', 'With no separator, each character is a cell.'],
  ['Symbols', '# and X are walls, and . costs 1. S is the start, and D, E or G the goal; these cost 0.'],
  ['Around the grid', 'A title, a line with the size, a header row and an index column are skipped.'],
  [
    'Many cases',
    'A contest’s input: sizes and grids, after their count or up to a 0. Each case gets a line.',
  ],
  ['Lists', 'A grid as a program prints it: [[2, 7], [1, 4]], or NumPy’s form.'],
  ['Rasters', 'An ASCII raster of Esri or GRASS. Cells with no data are walls, as nan and NA always are.'],
  ['Moving AI', 'A .map file as it is. Drop its .scen file here too, to answer every scenario in it.'],
];

export default function Rules() {
  return (
    <>
      <p>Bring a grid of costs as you have it, and get the cheapest route from the start to the goal.</p>
      <ul>
        <li>X is the column and Y the row, both from 1 at the top left. N is up.</li>
        <li>Entering a cell costs what is written in it, every time. 0 is a free cell, not a wall.</li>
        <li>Without letters or options, the route runs from the top left to the bottom right.</li>
        <li>Via points are passed in their order.</li>
        <li>With diagonals, such a step costs √2 times the cell entered, and never cuts a wall’s corner.</li>
      </ul>
      <h3>Input</h3>
      <Glossary entries={FORMS} />
      <p>A notice below the editor says how the text was read. If that is wrong, an option corrects it.</p>
      <h3>Output</h3>
      <p>
        <code>COST CELLS MOVES</code>, or <code>no route</code>. CELLS counts the different cells, the start
        included. With diagonals the moves are split by commas: <code>E,SE,S</code>. Scenarios give one length
        a line. Their files count cells from 0, and this page counts from 1.
      </p>
      <h3>On the board</h3>
      <p>
        Drag the start, the goal or a via point, and the route follows. With the board in focus, the arrow
        keys move a cursor; S and G put the start and the goal there, and V adds or removes a via point. A
        letter in the text changes places with the cell that it is moved to.
      </p>
      <p>
        For Project Euler 83, switch on “Count the start cell”. Advent of Code 2021 day 15 needs no option.
      </p>
    </>
  );
}
