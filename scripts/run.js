// The npm scripts. Words after `--` go to the task's last tool.
import { fail, installChromium, installNodePackages, installPythonPackages, run } from './setup.js';

const [task = '', ...extra] = process.argv.slice(2);

/** @param {string} script @param {string[]} args */
const tool = (script, ...args) => run(process.execPath, [`node_modules/${script}`, ...args]);
/** @param {string[]} args */
const vite = (...args) => tool('vite/bin/vite.js', ...args);

/** @param {string} python */
function lint(python) {
  run(python, ['-m', 'ruff', 'check', '.']);
  run(python, ['-m', 'ruff', 'format', '--check', '.']);
  run(python, ['-m', 'mypy']);
  tool('prettier/bin/prettier.cjs', '--check', '.');
  tool('typescript/bin/tsc');
  tool('eslint/bin/eslint.js', '--max-warnings=0', '.');
}

/** @type {Record<string, () => void>} */
const TASKS = {
  build: () => vite('build', ...extra),
  start() {
    vite('build', '--logLevel', 'warn');
    vite('preview', ...extra);
  },
  lint: () => lint(installPythonPackages('.venv')),
  test() {
    const python = installPythonPackages('.venv');
    installChromium(python);
    lint(python);
    vite('build', '--logLevel', 'warn');
    run(python, ['-m', 'pytest', '-q', '-n', 'auto', '--maxprocesses', '4', '--dist', 'loadfile', ...extra]);
  },
  bench() {
    const python = installPythonPackages('.venv-bench', ['tests/bench/requirements.txt']);
    installChromium(python);
    vite('build', '--logLevel', 'warn');
    run(python, ['-m', 'tests.bench', ...extra]);
    if (!extra.length) run(python, ['-m', 'tests.bench.browser']);
  },
};

installNodePackages();
(TASKS[task] ?? fail(`Unknown task. Choose from: ${Object.keys(TASKS).join(', ')}`))();
