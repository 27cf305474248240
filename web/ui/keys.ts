// Whose a key is. A control that was merely clicked keeps the focus, and must not change what keys mean.
const TEXT = 'input:not([type=checkbox], [type=range]), textarea, [contenteditable], dialog';

let clicked: Element | null = null;

addEventListener(
  'pointerdown',
  ({ target }) => {
    clicked =
      target instanceof Element
        ? target.closest('label, button, a, summary, select, input, [tabindex]')
        : null;
  },
  { capture: true },
);
addEventListener('keydown', ({ key }) => void (key === 'Tab' && (clicked = null)), { capture: true });

/** Whether the key goes into text, or to one of `controls` that the user reached by keyboard. */
export function isTaken({ target }: KeyboardEvent, controls: string): boolean {
  if (!(target instanceof Element)) return false;
  return Boolean(target.closest(TEXT) ?? (!clicked?.contains(target) && target.closest(controls)));
}

/** Gives the keys to the board, without showing its cursor. */
export function focusBoard() {
  document.querySelector<HTMLElement>('.board-canvas')?.focus({ focusVisible: false, preventScroll: true });
}
