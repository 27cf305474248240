import { computed, effect, signal } from '@preact/signals';
import { store } from './store';

const system = matchMedia('(prefers-color-scheme: dark)');
const systemIsDark = signal(system.matches);
system.addEventListener('change', () => (systemIsDark.value = system.matches));

const chosen = signal(store.load('theme')?.text);
export const dark = computed(() => (chosen.value ? chosen.value === 'dark' : systemIsDark.value));

/** Choosing what the system asks for goes back to following it. */
export function toggleTheme() {
  const wantsDark = !dark.value;
  chosen.value = wantsDark === systemIsDark.value ? '' : wantsDark ? 'dark' : 'light';
  store.save('theme', { text: chosen.value });
}

effect(() => void (document.documentElement.dataset.theme = dark.value ? 'dark' : 'light'));
