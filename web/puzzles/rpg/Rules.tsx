import { Glossary } from '../../ui/Glossary';
import type { Figure } from './art';
import { Portrait } from './Portrait';

const CELLS: [Figure, string, string][] = [
  ['hero', '@', 'The hero’s start, which is floor like every “.”.'],
  ['wall', '#', 'A wall. Like the edge, it leaves the hero in place.'],
  ['trap', '^', 'A trap takes 5 HP whatever the defence, and stays.'],
  ['box', 'B', 'A box holds a weapon, armour or an accessory, and always becomes floor.'],
  ['monster', '&', 'A monster fights to the death. It never moves, and becomes floor when beaten.'],
  ['boss', 'M', 'The boss. The M makes it so, never its name.'],
];

const ACCESSORIES = [
  ['HR', '+3 HP after each won fight, up to max HP.'],
  [
    'RE',
    'Spent on any death: full HP, back to the start, and the opponent back to full HP. Its slot is free again.',
  ],
  ['CO', 'The first blow of each fight is max(1, 2 × attack − defence).'],
  ['EX', 'EXP gained is 1.2 times as much, rounded down.'],
  ['DX', 'Traps cost 1 HP. Together with CO, the first blow’s factor is 3.'],
  ['HU', 'Against the boss, HP refills before any blow, and the boss’s first blow does 0.'],
  ['CU', 'Takes a slot and does nothing.'],
];

const INPUT = `N M                  rows and columns, 1 to 100
N lines of the map   one @ and one M
LRUD…                1 to 5000 commands
row col name attack defence hp exp   for each & and M
row col W n | A n | O code           for each B`;

const OUTPUT = `the N lines of the map
Passed Turns : commands carried out
LV : level
HP : hp/max
ATT : base+weapon
DEF : base+armour
EXP : exp/needed
YOU WIN! | YOU HAVE BEEN KILLED BY name.. | Press any key to continue.`;

export default function Rules() {
  return (
    <>
      <p>
        Replay a string of commands in a dungeon, and print the final state. This is Baekjoon Online Judge
        problem 17081. Each command is one turn, a blocked one too. Then the cell that the hero is on takes
        effect, so a blocked move on a trap hurts again.
      </p>
      <table>
        <tbody>
          {CELLS.map(([figure, symbol, meaning]) => (
            <tr key={symbol}>
              <th scope="row" style={{ whiteSpace: 'nowrap' }}>
                <Portrait figure={figure} size={30} /> <code>{symbol}</code>
              </th>
              <td style={{ verticalAlign: 'middle' }}>{meaning}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <h3>Fights and levels</h3>
      <ul>
        <li>At level L the hero has 15 + 5L max HP, base attack and defence 2L, and needs 5L EXP.</li>
        <li>
          Blows alternate, hero first. Each does max(1, attack − defence), until one side is at 0 or less.
        </li>
        <li>
          A win adds its EXP. Reaching the threshold gives exactly one level, sets EXP to 0 and refills HP.
        </li>
        <li>
          The game ends when the boss dies (after its EXP and HR), the hero dies, or the commands run out.
        </li>
      </ul>
      <h3>Gear and accessories</h3>
      <p>
        A weapon or armour replaces the old one, even a better one. An accessory is worn only if fewer than
        four are worn and none has its code. Otherwise it is lost.
      </p>
      <Glossary entries={ACCESSORIES} />
      <h3>Input</h3>
      <pre>{INPUT}</pre>
      <p>Rows and columns count from 1, from the top left.</p>
      <h3>Output</h3>
      <pre>{OUTPUT}</pre>
      <p>
        HP is never printed below 0, and a trap’s name is SPIKE TRAP. A living hero is drawn as @, on a trap
        too. A dead hero is not drawn.
      </p>
    </>
  );
}
