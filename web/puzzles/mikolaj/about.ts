import type { About } from '../../state/puzzle';
import opening from './opening.txt?opening';

export default {
  title: 'Mikołaj',
  shortTitle: 'Mikołaj',
  order: 3,
  judged: false,
  opening,
  examples: [
    { title: 'Five boys and five girls', text: opening.text },
    { title: 'Five wizards, in 3D', recipe: { seed: 6, category: 'c' } },
    { title: 'A short show', text: '......\n.b..g.\n..w...\n......\n' },
    {
      title: 'Hardly room for presents',
      text: '.........\n.b.gb.g..\n.g.g.bgb.\n.bbb.g.g.\n..g..ggg.\n..b......\n.........\n',
    },
    { title: 'The whole school', recipe: { seed: 1, rows: 16, columns: 24, children: 100 } },
    { title: 'A crowd, 200 × 200', recipe: { seed: 1, rows: 200, columns: 200, children: 18000 } },
  ],
} satisfies About;
