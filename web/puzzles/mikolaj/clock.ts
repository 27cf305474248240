// The time that snow falls and wings beat by.
import { signal } from '@preact/signals';

const preference = matchMedia('(prefers-reduced-motion: reduce)');
export const reducedMotion = signal(preference.matches);
preference.addEventListener('change', () => (reducedMotion.value = preference.matches));

/** Half the usual frame rate is plenty for snow, and spares a battery. */
const TICK_MS = 30;
const SLOW_FRAME_MS = 80;
const LONGEST_REST_MS = 1000;

/** In seconds. */
export const time = signal(0);

/** Returns the way to stop it. */
export function runClock(): () => void {
  let [before, due, drew] = [0, 0, false];
  const tick = (now: number) => {
    frame = requestAnimationFrame(tick);
    // A machine that draws slowly gets a rest after each picture, so that the page still answers.
    if (drew && now - before > SLOW_FRAME_MS)
      [due, drew] = [now + Math.min(LONGEST_REST_MS, now - before), false];
    before = now;
    if (now < due) return;
    [due, drew] = [now + TICK_MS, true];
    time.value = now / 1000;
  };
  let frame = requestAnimationFrame(tick);
  return () => cancelAnimationFrame(frame);
}
