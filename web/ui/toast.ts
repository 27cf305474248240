import { signal } from '@preact/signals';

export const toast = signal('');
let timer = 0;

/** A passing message, shown for as long as it takes to read. */
export function say(message: string) {
  toast.value = message;
  clearTimeout(timer);
  timer = window.setTimeout(() => (toast.value = ''), 2000 + message.length * 60);
}
