// Child processes for the npm tasks.
import { spawn } from 'node:child_process';

/** A step that went wrong, with all that there is to say about it. */
export class Failure extends Error {}

/** @param {string} command @param {string[]} args @param {import('node:child_process').SpawnOptions} [settings]
 * @returns {Promise<boolean>} */
export function succeeds(command, args, settings = {}) {
  return new Promise((resolve) => {
    spawn(command, args, { stdio: 'inherit', ...settings })
      .on('error', () => resolve(false))
      .on('exit', (status) => resolve(status === 0));
  });
}

/** @param {string} command @param {string[]} args @param {import('node:child_process').SpawnOptions} [settings] */
export async function run(command, args, settings) {
  if (!(await succeeds(command, args, settings)))
    throw new Failure(`Failed: ${[command, ...args].join(' ')}`);
}

/** Unlike `Promise.all`, this waits for every step, so that none is left running and each failure is told.
 * @param {Promise<unknown>[]} steps */
export async function together(...steps) {
  const errors = (await Promise.allSettled(steps)).flatMap((step) =>
    step.status === 'rejected' ? [step.reason] : [],
  );
  if (!errors.length) return;
  throw (
    errors.find((error) => !(error instanceof Failure)) ??
    new Failure([...new Set(errors.map((error) => error.message))].join('\n'))
  );
}
