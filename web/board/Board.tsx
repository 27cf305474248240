// The one canvas board. A puzzle gives it layers to draw, and hears about cells.
import type { ReadonlySignal } from '@preact/signals';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { IconButton } from '../ui/Button';
import { usePicture } from '../ui/picture';
import { type Axes, marginsFor, numbersOf, rulers } from './axes';
import { Camera } from './camera';
import { BoardInput, type Handlers } from './input';
import { Painter } from './painter';
import { palette } from './palette';
import { type Cell, cellAt, type Layer, type Size } from './surface';

export interface BoardProps extends Size, Handlers {
  /** What the board shows, for a screen reader. */
  label: string;
  /** Drawn again only when the camera moves or this array is a new one, so give it with `useMemo`. */
  layers: Layer[];
  /** On a canvas of their own above, for whatever changes every frame. */
  moving?: Layer[];
  /** Null draws no rulers, compass or margin. */
  axes?: Axes | null;
  /** The read-out for the cell pointed at, after its coordinates. */
  describe?: (cell: Cell) => string;
  /** Shown in the read-out while no cell is pointed at. */
  hint?: string;
  /** While zoomed in, the camera keeps the cell that the playback has reached on this path in sight. */
  follow?: { path: ArrayLike<number> | undefined; step: ReadonlySignal<number> };
  /** For a view that moves the camera itself. */
  camera?: Camera;
  cursor?: string;
  /** False where a tap is no question about its cell. */
  outlinesTaps?: boolean;
  /** The keys, for a screen reader, if `onKey` changes them. */
  keys?: string;
}

const XY: Axes = { column: 'X', row: 'Y' };
const KEYS = 'Arrow keys move the cursor, Enter picks a cell, Shift with arrows drags, + and - zoom, 0 fits.';

export function Board(props: BoardProps) {
  const { width, height, axes = XY } = props;
  const latest = useRef(props);
  latest.current = props;
  const element = useRef<HTMLDivElement>(null);
  const camera = useMemo(() => props.camera ?? new Camera(), [props.camera]);
  const input = useMemo(() => new BoardInput(camera, () => latest.current), [camera]);
  const painters = useRef<Painter[]>([]);

  useLayoutEffect(() => {
    const content = (layers: (props: BoardProps) => Layer[]) => () => {
      const { width, height } = latest.current;
      return { grid: { width, height }, layers: layers(latest.current) };
    };
    const [still, moving] = element.current!.querySelectorAll('canvas');
    const above = ({ moving = [], axes = XY, outlinesTaps = true }: BoardProps) => [
      ...moving,
      outline(input, outlinesTaps),
      ...(axes ? [rulers(axes)] : []),
    ];
    painters.current = [
      new Painter(
        still!,
        camera,
        content(({ layers }) => layers),
      ),
      new Painter(moving!, camera, content(above)),
    ];
    const detach = camera.attach(element.current!, input.busy);
    return () => {
      detach();
      for (const painter of painters.current) painter.stop();
    };
  }, [camera]);
  useLayoutEffect(() => {
    input.pointed.value = null;
    camera.show({ width, height }, marginsFor(axes, props));
  }, [camera, width, height, !axes]);
  useLayoutEffect(() => painters.current[0]?.request(), [camera, props.layers, width, height]);
  useLayoutEffect(() => painters.current[1]?.request());
  useLayoutEffect(
    () =>
      props.follow?.step.subscribe((step) => {
        const { follow, width } = latest.current;
        const index = follow?.path?.[step];
        // Choosing a route rewinds it, and that should not pull the camera from where the user is looking.
        if (step && index !== undefined) camera.reveal(cellAt(index, width));
      }),
    [camera, props.follow?.step],
  );
  usePicture(() => flattened(painters.current));

  return (
    <div class="board">
      <div
        ref={element}
        class={`board-canvas ${camera.zoomed.value ? 'zoomed' : ''}`}
        style={{ cursor: props.cursor }}
        role="application"
        aria-label={props.label}
        aria-description={props.keys ?? KEYS}
        data-testid="board"
        tabIndex={0}
        {...input.events}
      >
        <canvas />
        <canvas />
      </div>
      <div class="board-foot">
        {axes && <Compass />}
        <ReadOut {...props} axes={axes} input={input} />
        <IconButton icon="minus" label="Zoom out" onClick={() => camera.zoomBy(1 / 1.6)} />
        <IconButton icon="plus" label="Zoom in" onClick={() => camera.zoomBy(1.6)} />
        <IconButton icon="fit" label="Fit the board" onClick={camera.fit} />
      </div>
    </div>
  );
}

function ReadOut({ input, axes, describe, hint, ...grid }: BoardProps & { input: BoardInput }) {
  const pointed = input.pointed.value;
  const cell = pointed && pointed.x < grid.width && pointed.y < grid.height ? pointed : null;
  const [column, row] = cell && axes ? numbersOf(axes, grid, cell) : [];
  const place = [`${axes?.column} ${column}`, `${axes?.row} ${row}`];
  return (
    <p class="read-out" data-testid="read-out" aria-live={input.by.value === 'keyboard' ? 'polite' : 'off'}>
      {cell && axes && <strong>{(axes.rowFirst ? place.reverse() : place).join(', ')} </strong>}
      {cell ? describe?.(cell) : hint}
    </p>
  );
}

const Compass = () => (
  <svg class="compass" viewBox="0 0 44 44" role="img" aria-label="North is up and east is right">
    <path d="M22 13l3 6 6 3-6 3-3 6-3-6-6-3 6-3z" opacity=".35" />
    <path d="M22 13l3 6-3 3-3-3z" />
    <text x="22" y="10">
      N
    </text>
    <text x="38" y="25.5">
      E
    </text>
    <text x="22" y="41">
      S
    </text>
    <text x="6" y="25.5">
      W
    </text>
  </svg>
);

const outline =
  (input: BoardInput, outlinesTaps: boolean): Layer =>
  ({ ctx, px, palette }) => {
    const cell = input.pointed.value;
    if (!cell || (input.by.value === 'touch' && !outlinesTaps)) return;
    const grown = Math.max(0, 4 * px - 0.5);
    ctx.lineWidth = (input.by.value === 'keyboard' ? 3 : 1.5) * px;
    ctx.strokeStyle = palette.ink;
    ctx.strokeRect(cell.x - grown, cell.y - grown, 1 + 2 * grown, 1 + 2 * grown);
  };

function flattened(painters: Painter[]): HTMLCanvasElement {
  for (const painter of painters) painter.paint();
  const { width, height } = painters[0]!.canvas;
  const picture = Object.assign(document.createElement('canvas'), { width, height });
  const ctx = picture.getContext('2d')!;
  ctx.fillStyle = palette.peek().background;
  ctx.fillRect(0, 0, width, height);
  for (const { canvas } of painters) ctx.drawImage(canvas, 0, 0);
  return picture;
}
