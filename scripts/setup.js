// Installs what a task needs, and only when it is missing or out of date. Uses nothing but Node itself.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { Failure, run, succeeds } from './processes.js';

const WINDOWS = process.platform === 'win32';
// The headless shell comes first: it opens a page in half the time.
const CHROMIUM_NAMES = [
  'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome',
];

/** Runs `install` unless `stamp` shows that it ran for today's `sources`.
 * @param {string} stamp @param {string[]} sources @param {() => Promise<void>} install */
async function once(stamp, sources, install) {
  const hash = createHash('sha256').update(process.cwd());
  for (const source of sources) hash.update(readFileSync(source));
  const wanted = hash.digest('hex');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === wanted) return;
  await install();
  writeFileSync(stamp, wanted);
}

export const installNodePackages = () =>
  once('node_modules/.installed', ['package-lock.json'], () =>
    run('npm', ['ci', '--include=dev'], { shell: WINDOWS }),
  );

/** Returns the environment's Python.
 * @param {string} folder @param {string[]} sources @param {string[]} wanted words for `pip install` */
async function installEnvironment(folder, sources, wanted) {
  const python = resolve(folder, WINDOWS ? 'Scripts/python.exe' : 'bin/python');
  await once(join(folder, '.installed'), sources, async () => {
    if (!(await succeeds(await systemPython(), ['-m', 'venv', folder]))) {
      throw new Failure(
        'Python could not make a virtual environment. On Debian or Ubuntu: apt install python3-venv',
      );
    }
    await run(python, [
      '-m',
      'pip',
      'install',
      '-q',
      '--disable-pip-version-check',
      '--no-compile',
      ...wanted,
    ]);
  });
  return python;
}

/** @param {string} folder @param {string[]} [requirements] */
export const installPythonPackages = (folder, requirements = []) =>
  installEnvironment(
    folder,
    ['pyproject.toml', ...requirements],
    ['-e', '.[dev]', ...requirements.flatMap((file) => ['-r', file])],
  );

export const SITE_PACKAGES = '.venv-site/packages';

/** Puts the Python packages that the site carries into SITE_PACKAGES. Returns a Python that has no others. */
export function installSitePackages() {
  const list = 'scripts/vite/requirements.txt';
  return installEnvironment(
    '.venv-site',
    [list],
    ['--no-deps', '--upgrade', '--target', SITE_PACKAGES, '-r', list],
  );
}

async function systemPython() {
  const newEnough = ['-c', 'import sys; sys.exit(sys.version_info < (3, 11))'];
  for (const name of [
    process.env.PYTHON,
    'python3',
    'python',
    'py',
    'python3.13',
    'python3.12',
    'python3.11',
  ]) {
    if (name && (await succeeds(name, newEnough, { stdio: 'ignore' }))) return name;
  }
  throw new Failure('Python 3.11 or later is needed. Install it, or set PYTHON to its path.');
}

function chromiumOnPath() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return CHROMIUM_NAMES.flatMap((name) =>
    folders.map((folder) => join(folder, WINDOWS ? `${name}.exe` : name)),
  ).find((path) => existsSync(path));
}

/** Sets GRIDWALK_CHROMIUM for the tests; it stays unset when Playwright's own download is used.
 * @param {string} python */
export async function installChromium(python) {
  let path = process.env.GRIDWALK_CHROMIUM || chromiumOnPath();
  if (
    !path &&
    (await succeeds(python, ['-m', 'playwright', 'install', '--only-shell', 'chromium'], {
      timeout: 180_000,
    }))
  )
    return;
  if (!path && process.getuid?.() === 0 && (await succeeds('apt-get', ['update', '-qq']))) {
    const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
    await succeeds(
      'apt-get',
      ['install', '-y', '-qq', '--no-install-recommends', 'chromium-headless-shell'],
      { env },
    );
    path = chromiumOnPath();
  }
  if (!path || !existsSync(path)) {
    throw new Failure(
      `${path ? `There is no browser at ${path}.` : 'The browser tests need Chromium.'} Install it ` +
        '(Debian: sudo apt install chromium-headless-shell), or set GRIDWALK_CHROMIUM to the path of Chromium or Chrome.',
    );
  }
  process.env.GRIDWALK_CHROMIUM = path;
}
