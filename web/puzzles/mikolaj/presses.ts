// What counts as "any key or mouse button", on a page that has other uses for them too.
import { useLayoutEffect, useRef } from 'preact/hooks';
import { focusBoard, isTaken } from '../../ui/keys';

const OWN_KEYS = 'select, pre, [type=range]';
const CONTROLS = 'button, a, summary, [type=checkbox]';
/** These belong to the browser, to a screen reader, or to another key. */
const RESERVED =
  /^(Tab|Escape|F\d+|Shift|Control|Alt|AltGraph|Meta|OS|Fn|Insert|ContextMenu|PrintScreen|\w+Lock|(Audio|Media|Browser)\w+)$/;
const TAP_PIXELS = 6;

function isPress(event: KeyboardEvent): boolean {
  const { key, ctrlKey, metaKey, altKey, shiftKey } = event;
  if (ctrlKey || metaKey || altKey || RESERVED.test(key) || isTaken(event, OWN_KEYS)) return false;
  if (shiftKey && key.startsWith('Arrow')) return false;
  // A button reached by keyboard keeps Enter, Space and the keys that scroll.
  return !isTaken(event, CONTROLS) || /^\S$/u.test(key);
}

/** Listens for keys while `onPress` is given, and returns the pointer handlers for the scene's element. */
export function usePresses(onPress: (() => void) | null) {
  const down = useRef<PointerEvent | null>(null);
  useLayoutEffect(() => {
    if (!onPress) return;
    const onKey = (event: KeyboardEvent) => {
      if (!isPress(event)) return;
      event.preventDefault();
      event.stopPropagation();
      // Or the button that was last clicked would be pressed as Space comes up.
      if (event.key === ' ') focusBoard();
      // A key that is held down would start the next act the moment that one ends.
      if (!event.repeat) onPress();
    };
    addEventListener('keydown', onKey, { capture: true });
    return () => removeEventListener('keydown', onKey, { capture: true });
  }, [onPress]);

  const onScene = ({ target }: Event) => target instanceof Element && target.closest('.board-canvas');
  const strayed = ({ clientX, clientY }: PointerEvent) =>
    !down.current || Math.hypot(clientX - down.current.clientX, clientY - down.current.clientY) > TAP_PIXELS;
  return {
    // A drag or a second finger moves the camera, and is no press.
    onPointerDown: (event: PointerEvent) =>
      void (down.current = event.isPrimary && onScene(event) ? event : null),
    onPointerMove: (event: PointerEvent) => void (strayed(event) && (down.current = null)),
    onPointerUp(event: PointerEvent) {
      if (!strayed(event)) onPress?.();
      down.current = null;
    },
    onContextMenu: (event: MouseEvent) => void (onPress && onScene(event) && event.preventDefault()),
  };
}
