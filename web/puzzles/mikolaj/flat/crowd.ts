// Too many to animate one by one: they stand still, as stamps or, from afar, as specks.
import { COLOURS as C, WRAPPINGS } from '../colours';
import { type Look, lookAt } from '../poses';
import type { Show, Thing } from '../show';
import { CHILDREN } from './cast';
import { present, sack } from './children';
import { type Frame, onField } from './frame';
import { Pen } from './pen';

const SMALLEST_STAMP = 9;
const SPECKS = { boy: C.blue, girl: C.pink, wizard: C.violet, sack: C.straw, present: C.gold };
/** A stamp's side in fields: hats reach into the field above. */
export const STAMP_SIDE = 1.3;

/** `variant` is a present's wrapping, or 1 for a child who cheers. */
export function stamp(look: Look, variant: number, pixels: number): HTMLCanvasElement {
  const canvas = document.createElement('canvas');
  [canvas.width, canvas.height] = [Math.ceil(pixels * STAMP_SIDE), Math.ceil(pixels * STAMP_SIDE)];
  const pen = new Pen(canvas.getContext('2d')!);
  pen.context.scale(pixels, pixels);
  onField(pen, { x: (STAMP_SIDE - 1) / 2, y: STAMP_SIDE - 1 }, () => {
    pen.shadow(28);
    if (look === 'sack') sack(pen, 0);
    else if (look === 'present') present(pen, variant);
    else if (variant) CHILDREN[look](pen, { left: 2.1, right: 2.1, laughing: true });
    else CHILDREN[look](pen, { left: 0.42, right: look === 'wizard' ? 2.1 : 0.42, laughing: false });
  });
  return canvas;
}

/** Row by row, so that the nearer hide the farther. */
export function thingsIn(show: Show, { left, top, right, bottom }: Frame): Thing[] {
  const things: Thing[] = [];
  for (let y = Math.max(0, Math.floor(top) - 1); y < Math.min(show.height, bottom + 1); y++) {
    for (let x = Math.max(0, Math.floor(left)); x < Math.min(show.width, right); x++) {
      const thing = show.thingAt({ x, y });
      if (thing) things.push(thing);
    }
  }
  return things;
}

/** The rows that the spells numbered `from` up to `to` can have changed. */
function rowsChanged(show: Show, from: number, to: number): [top: number, bottom: number] {
  const [first, last] = [show.event(show.spells[from]!), show.event(show.spells[to - 1]!)];
  if (first.walker !== last.walker) return [-1, show.height + 1];
  return [Math.min(first.y, last.y) - 2, Math.max(first.y, last.y) + 3];
}

/** Keeps its picture between frames, and repaints only the rows in which something has happened. */
export class Crowd {
  private readonly context = document.createElement('canvas').getContext('2d')!;
  private readonly stamps = new Map<string, HTMLCanvasElement>();
  private view: unknown[] = [];
  private spells = 0;

  draw(target: CanvasRenderingContext2D, frame: Frame, show: Show, position: number): void {
    const { canvas } = this.context;
    const transform = target.getTransform();
    const view = [show, ...Object.values<number>({ ...frame }), transform.a];
    const spells = show.spellsBy(position);
    if (view.some((part, index) => part !== this.view[index])) {
      [canvas.width, canvas.height] = [target.canvas.width, target.canvas.height];
      this.stamps.clear();
      this.repaint(transform, frame, show, position);
    } else if (spells !== this.spells) {
      const [top, bottom] = rowsChanged(show, Math.min(spells, this.spells), Math.max(spells, this.spells));
      this.repaint(
        transform,
        { ...frame, top: Math.max(top, frame.top), bottom: Math.min(bottom, frame.bottom) },
        show,
        position,
      );
    }
    [this.view, this.spells] = [view, spells];
    target.save();
    target.resetTransform();
    target.drawImage(canvas, 0, 0);
    target.restore();
  }

  private repaint({ a: scale, e: left, f: top }: DOMMatrix, band: Frame, show: Show, position: number) {
    const { context } = this;
    const [from, to] = [Math.round(top + band.top * scale), Math.round(top + band.bottom * scale)];
    if (from >= to) return;
    context.save();
    context.beginPath();
    context.rect(0, from, context.canvas.width, to - from);
    context.clip();
    context.clearRect(0, from, context.canvas.width, to - from);
    const pixel = (fields: number, origin: number) => Math.round(origin + fields * scale);
    for (const thing of thingsIn(show, band)) {
      const { x, y } = thing;
      const look = lookAt(thing, position);
      if (!look) continue;
      if (scale < SMALLEST_STAMP) {
        context.fillStyle = SPECKS[look];
        const [across, down] = [pixel(x, left), pixel(y, top)];
        context.fillRect(across, down, pixel(x + 1, left) - across, pixel(y + 1, top) - down);
        continue;
      }
      const variant =
        thing.kind === 'present' ? thing.wrapping % WRAPPINGS.length : +(position >= thing.steps.present + 1);
      if (!this.stamps.has(look + variant))
        this.stamps.set(look + variant, stamp(look, variant, Math.round(scale)));
      const overhang = STAMP_SIDE - 1;
      context.drawImage(
        this.stamps.get(look + variant)!,
        pixel(x - overhang / 2, left),
        pixel(y - overhang, top),
      );
    }
    context.restore();
  }
}
