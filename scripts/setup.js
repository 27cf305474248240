// Installs what a task needs, and only when it is missing or out of date. Uses nothing but Node itself.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';

const WINDOWS = process.platform === 'win32';
const CHROMIUM_NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'];

/** @param {string} message @returns {never} */
export function fail(message) {
  console.error(message);
  process.exit(1);
}

/** @param {string} command @param {string[]} args @param {import('node:child_process').SpawnSyncOptions} [settings] */
function succeeds(command, args, settings = {}) {
  return spawnSync(command, args, { stdio: 'inherit', ...settings }).status === 0;
}

/** @param {string} command @param {string[]} args */
export function run(command, args) {
  if (!succeeds(command, args)) fail(`Failed: ${[command, ...args].join(' ')}`);
}

/** Runs `install` unless `stamp` shows that it ran for today's `sources`.
 * @param {string} stamp @param {string[]} sources @param {() => void} install */
function once(stamp, sources, install) {
  const hash = createHash('sha256').update(process.cwd());
  for (const source of sources) hash.update(readFileSync(source));
  const wanted = hash.digest('hex');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === wanted) return;
  install();
  writeFileSync(stamp, wanted);
}

export function installNodePackages() {
  once('node_modules/.installed', ['package-lock.json'], () => {
    if (!succeeds('npm', ['ci', '--include=dev'], { shell: WINDOWS })) fail('Failed: npm ci');
  });
}

/** Returns the environment's Python. @param {string} folder @param {string[]} [requirements] */
export function installPythonPackages(folder, requirements = []) {
  const python = resolve(folder, WINDOWS ? 'Scripts/python.exe' : 'bin/python');
  once(join(folder, '.installed'), ['pyproject.toml', ...requirements], () => {
    if (!succeeds(systemPython(), ['-m', 'venv', folder])) {
      fail('Python could not make a virtual environment. On Debian or Ubuntu: apt install python3-venv');
    }
    run(python, [
      '-m',
      'pip',
      'install',
      '-q',
      '-e',
      '.[dev]',
      ...requirements.flatMap((file) => ['-r', file]),
    ]);
  });
  return python;
}

function systemPython() {
  const newEnough = ['-c', 'import sys; sys.exit(sys.version_info < (3, 11))'];
  const names = [process.env.PYTHON, 'python3', 'python', 'py', 'python3.13', 'python3.12', 'python3.11'];
  return (
    names.find((name) => name && succeeds(name, newEnough, { stdio: 'ignore' })) ??
    fail('Python 3.11 or later is needed. Install it, or set PYTHON to its path.')
  );
}

function chromiumOnPath() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return CHROMIUM_NAMES.flatMap((name) =>
    folders.map((folder) => join(folder, WINDOWS ? `${name}.exe` : name)),
  ).find((path) => existsSync(path));
}

/** Sets GRIDWALK_CHROMIUM for the tests; it stays unset when Playwright's own download is used.
 * @param {string} python */
export function installChromium(python) {
  let path = process.env.GRIDWALK_CHROMIUM || chromiumOnPath();
  if (!path && succeeds(python, ['-m', 'playwright', 'install', 'chromium'], { timeout: 180_000 })) return;
  if (!path && process.getuid?.() === 0 && succeeds('apt-get', ['update', '-qq'])) {
    const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
    succeeds('apt-get', ['install', '-y', '-qq', '--no-install-recommends', 'chromium'], { env });
    path = chromiumOnPath();
  }
  if (!path || !existsSync(path)) {
    fail(
      `${path ? `There is no browser at ${path}.` : 'The browser tests need Chromium.'} Install it ` +
        '(Debian: sudo apt install chromium), or set GRIDWALK_CHROMIUM to the path of Chromium or Chrome.',
    );
  }
  process.env.GRIDWALK_CHROMIUM = path;
}
