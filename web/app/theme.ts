import { computed, effect, signal } from '@preact/signals';
import { keptText } from '../keep/storage';

const system = matchMedia('(prefers-color-scheme: dark)');
const systemIsDark = signal(system.matches);
system.addEventListener('change', () => (systemIsDark.value = system.matches));

const chosen = keptText('theme');
export const dark = computed(() => (chosen.value ? chosen.value === 'dark' : systemIsDark.value));

/** Choosing what the system asks for goes back to following it. */
export function toggleTheme() {
  const wantsDark = !dark.value;
  chosen.value = wantsDark === systemIsDark.value ? '' : wantsDark ? 'dark' : 'light';
}

effect(() => void (document.documentElement.dataset.theme = dark.value ? 'dark' : 'light'));
