// The page's imports point one way: a folder of `web` may import only those before it.
const LAYERS = ['engine', 'state', 'ui', 'board', 'judge', 'puzzles', 'app'];

export default {
  forbidden: [
    { name: 'circle', severity: 'error', from: {}, to: { circular: true } },
    ...LAYERS.map((layer, index) => ({
      name: `against-the-layers-from-${layer}`,
      severity: 'error',
      from: { path: `^web/${layer}/` },
      to: { path: '^web/', pathNot: `^web/(${LAYERS.slice(0, index + 1).join('|')})/` },
    })),
    {
      name: 'one-puzzle-imports-another',
      severity: 'error',
      from: { path: '^web/puzzles/([^/]+)/' },
      to: { path: '^web/puzzles/[^/]+/', pathNot: '^web/puzzles/$1/' },
    },
    {
      name: 'state-draws-nothing',
      severity: 'error',
      from: { path: '^web/state/' },
      to: { path: 'node_modules/(preact|@codemirror/view)/' },
    },
  ],
  options: { doNotFollow: { path: 'node_modules' }, tsPreCompilationDeps: true },
};
