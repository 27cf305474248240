// Every cell that lies on some fastest route, and how many such routes there are.
import type { ShownTies } from '../engine/python/grid';
import { Switch } from '../ui/controls';
import { counted, figure } from '../ui/words';
import type { Layer, Surface } from './surface';

const OUTLINED_FROM = 5;
const OVERVIEW_SIDE = 768;

/** Tinted, and with an outline where there is room, so that colour is not the only sign. */
export function tiedCells({ cells }: ShownTies): Layer {
  let overview: { canvas: HTMLCanvasElement; colour: string } | undefined;
  return (surface) => {
    const { ctx, palette, scale, width, height } = surface;
    if (scale >= OUTLINED_FROM) return outlined(surface, cells);
    if (overview?.colour !== palette.tie) overview = { canvas: shrunk(surface, cells), colour: palette.tie };
    ctx.imageSmoothingEnabled = false;
    ctx.globalAlpha = 0.7;
    ctx.drawImage(overview.canvas, 0, 0, width, height);
  };
}

function outlined({ ctx, visible, palette, px, width }: Surface, cells: ArrayLike<number>) {
  const [area, edge] = [new Path2D(), new Path2D()];
  const pen = 1.5 * px;
  for (let y = visible.top; y < visible.bottom; y++) {
    for (let x = visible.left, index = y * width + x; x < visible.right; x++, index++) {
      if (!cells[index]) continue;
      area.rect(x, y, 1, 1);
      if (!cells[index - width]) edge.rect(x, y, 1, pen);
      if (!cells[index + width]) edge.rect(x, y + 1 - pen, 1, pen);
      if (x === 0 || !cells[index - 1]) edge.rect(x, y, pen, 1);
      if (x === width - 1 || !cells[index + 1]) edge.rect(x + 1 - pen, y, pen, 1);
    }
  }
  ctx.fillStyle = palette.tie;
  ctx.globalAlpha = palette.dark ? 0.3 : 0.5;
  ctx.fill(area);
  ctx.globalAlpha = 1;
  ctx.fillStyle = palette.tieEdge;
  ctx.fill(edge);
}

/** A pixel is set if any of its cells is, so that a thin route is not lost. */
function shrunk({ width, height, palette }: Surface, cells: ArrayLike<number>) {
  const [across, down] = [Math.min(width, OVERVIEW_SIDE), Math.min(height, OVERVIEW_SIDE)];
  const image = new ImageData(across, down);
  for (let y = 0, index = 0; y < height; y++) {
    const row = Math.floor((y * down) / height) * across;
    for (let x = 0; x < width; x++)
      if (cells[index++]) image.data[4 * (row + Math.floor((x * across) / width)) + 3] = 255;
  }
  const canvas = Object.assign(document.createElement('canvas'), { width: across, height: down });
  const ctx = canvas.getContext('2d')!;
  ctx.putImageData(image, 0, 0);
  ctx.globalCompositeOperation = 'source-in';
  ctx.fillStyle = palette.tie;
  ctx.fillRect(0, 0, across, down);
  return canvas;
}

interface Props {
  on: { value: boolean };
  ties: ShownTies | null | undefined;
  /** What the puzzle calls a best route. */
  best: 'fastest' | 'cheapest';
}

export const TiesNote = ({ on, ties, best }: Props) => (
  <div class="ties">
    <Switch
      on={on.value}
      onChange={(value) => (on.value = value)}
      title={`Shade every cell that lies on some ${best} route`}
    >
      Show ties
    </Switch>
    <p data-testid="ties" aria-live="polite">
      {on.value && (ties ? <Count ties={ties} best={best} /> : 'Counting the routes…')}
    </p>
  </div>
);

function Count({ ties: { routes, power, cellCount, areEndless }, best }: { ties: ShownTies; best: string }) {
  const isOne = routes === 1 && !power;
  const number = (
    <strong>
      {power ? `about ${routes} × 10` : figure(routes)}
      {power > 0 && (
        <sup>
          <span class="hidden">^</span>
          {power}
        </sup>
      )}
    </strong>
  );
  const shaded = counted(cellCount, 'shaded cell');
  if (areEndless)
    return (
      <>
        The {best} routes are <strong>endless</strong>, as one can go back and forth between two cells that
        cost 0. They use the {shaded}, and {number} of them {isOne ? 'has' : 'have'} the fewest moves.
      </>
    );
  if (isOne) return <>This is the only {best} route.</>;
  return (
    <>
      There are {number} {best} routes, all equally right. They use the {shaded}.
    </>
  );
}
