// The two kinds of drag that edit a board: a brush stroke, and carrying a marker.
import { useSignal } from '@preact/signals';
import type { Grip } from './input';
import { type Badge, badge } from './markers';
import type { Cell, Layer } from './surface';

/** The cells from one to another, each sharing a side with the last, so that a quick stroke has no gaps. */
function* between(from: Cell, to: Cell, width: number) {
  const [across, down] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)];
  for (let [x, y] = [0, 0]; x < across || y < down;) {
    if ((x + 0.5) * down < (y + 0.5) * across) x++;
    else y++;
    yield from.index + x * Math.sign(to.x - from.x) + y * Math.sign(to.y - from.y) * width;
  }
}

/** `preview` goes among the board's moving layers, and shows a drag until its edit has been made. */
export function useGrips(width: number) {
  const shown = useSignal<Layer | null>(null);
  const cancel = () => void (shown.value = null);
  const finish = (edit: Promise<unknown> | void) => {
    const mine = shown.peek();
    void Promise.resolve(edit).finally(() => shown.peek() === mine && cancel());
  };

  function brush(start: Cell, paint: (cells: number[]) => Promise<unknown>): Grip {
    const cells = new Set([start.index]);
    let last = start;
    const move = (cell: Cell) => {
      for (const index of between(last, cell, width)) cells.add(index);
      last = cell;
      shown.value = ({ ctx, palette, px }) => {
        ctx.fillStyle = palette.accent;
        ctx.globalAlpha = 0.55;
        const side = Math.max(1, 2 * px);
        for (const index of cells) ctx.fillRect(index % width, Math.floor(index / width), side, side);
      };
    };
    move(start);
    return { move, cancel, drop: () => finish(paint([...cells])) };
  }

  /** `onClick` is for a drag that never left its cell. */
  function carry(
    start: Cell,
    look: Pick<Badge, 'text' | 'shape'>,
    put: (cell: Cell) => Promise<unknown>,
    onClick?: () => void,
  ): Grip {
    return {
      move(cell) {
        shown.value = (surface) => {
          if (cell.index !== start.index)
            badge(surface, cell.index, { ...look, colour: surface.palette.accent, chosen: true });
        };
      },
      cancel,
      drop: (cell) => finish(cell.index === start.index ? onClick?.() : put(cell)),
    };
  }

  const preview: Layer = (surface) => shown.value?.(surface);
  return { brush, carry, preview };
}
