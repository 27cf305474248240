// The 3D scene's canvas. three.js is downloaded only once WebGL is known to work.
import { effect, useSignal } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { IconButton } from '../../ui/Button';
import { usePicture } from '../../ui/picture';
import type { Director } from './director';
import type { SolidScene } from './solid/scene';
import { openWebGl, release } from './webgl';
import { aboutScene, WATCHING_KEYS } from './words';

const TURN_STEP = Math.PI / 8;
const ZOOM_STEP = 1.3;
const NUDGES: Record<string, [turn: number, zoom: number]> = {
  ArrowLeft: [-TURN_STEP, 1],
  ArrowRight: [TURN_STEP, 1],
  ArrowUp: [0, ZOOM_STEP],
  ArrowDown: [0, 1 / ZOOM_STEP],
};

interface SolidViewProps {
  director: Director;
  /** Hears why there can be no 3D. */
  onFailure: (reason: string) => void;
}

export function SolidView({ director, onFailure }: SolidViewProps) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const loaded = useSignal<SolidScene | null>(null);
  /** Counts what changes the picture from outside the show: the camera and the canvas's size. */
  const moves = useSignal(0);
  const moved = () => void (moves.value = moves.peek() + 1);

  useLayoutEffect(() => {
    const element = canvas.current!;
    const webGl = openWebGl(element);
    if (!webGl) return onFailure('This browser has no WebGL 2, which 3D needs.');
    const left = new AbortController();
    const fail = (reason: string) => () => left.signal.aborted || onFailure(reason);
    element.addEventListener('webglcontextlost', fail('The browser has stopped the 3D graphics.'));
    import('./solid/scene')
      .then(({ SolidScene }) => {
        if (!left.signal.aborted) loaded.value = new SolidScene(element, webGl, moved);
      })
      .catch(fail('The 3D scene could not be loaded; reload the page to try again.'));
    const observer = new ResizeObserver(moved);
    observer.observe(element);
    return () => {
      left.abort();
      observer.disconnect();
      loaded.peek()?.free();
      release(webGl.context);
    };
  }, []);

  function draw() {
    try {
      loaded.peek()?.draw(director.setting());
    } catch (error) {
      onFailure('The 3D scene could not be drawn.');
      throw error;
    }
    return canvas.current!;
  }
  usePicture(draw);
  useLayoutEffect(() => {
    let frame = 0;
    const unwatch = effect(() => {
      void [director.setting(), loaded.value, moves.value];
      frame ||= requestAnimationFrame(() => ((frame = 0), draw()));
    });
    return () => (unwatch(), cancelAnimationFrame(frame));
  }, [director]);

  const camera = loaded.value?.camera;
  const nudge = (turn: number, zoom: number) => (camera?.nudge(turn, zoom), moved());
  function onKeyDown(event: KeyboardEvent) {
    const by = event.shiftKey && NUDGES[event.key];
    if (!by) return;
    event.preventDefault();
    nudge(...by);
  }
  return (
    <div class="board">
      <div
        class="board-canvas solid"
        role="application"
        aria-label={`${aboutScene(director.show)}, in 3D`}
        aria-description={WATCHING_KEYS}
        aria-busy={!camera}
        data-testid="board"
        tabIndex={0}
        onKeyDown={onKeyDown}
      >
        <canvas ref={canvas} />
      </div>
      <div class="board-foot">
        <p class="read-out">{camera ? 'Drag to look around.' : 'Building the 3D scene…'}</p>
        <IconButton icon="undo" label="Turn left" onClick={() => nudge(-TURN_STEP, 1)} />
        <IconButton icon="redo" label="Turn right" onClick={() => nudge(TURN_STEP, 1)} />
        <IconButton icon="minus" label="Zoom out" onClick={() => nudge(0, 1 / ZOOM_STEP)} />
        <IconButton icon="plus" label="Zoom in" onClick={() => nudge(0, ZOOM_STEP)} />
        <IconButton icon="fit" label="Fit the board" onClick={() => (camera?.release(), moved())} />
      </div>
    </div>
  );
}
