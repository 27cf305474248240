// Zoom and pan. The transform's `k` is CSS pixels a cell.
import { computed, signal } from '@preact/signals';
import { select } from 'd3-selection';
import { type D3ZoomEvent, zoom, zoomIdentity } from 'd3-zoom';
import type { Cell, Size } from './surface';

const MAX_FITTED_SCALE = 128;
const MAX_SCALE = 200;

export interface Margins {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export class Camera {
  readonly transform = signal(zoomIdentity);
  readonly viewport = signal<Size>({ width: 0, height: 0 });
  private readonly fitted = signal(zoomIdentity);
  readonly zoomed = computed(() => this.transform.value.k > this.fitted.value.k * 1.001);
  private grid: Size = { width: 1, height: 1 };
  private margins: Margins = { left: 0, top: 0, right: 0, bottom: 0 };
  private readonly behaviour = zoom<HTMLElement, unknown>();
  private element?: HTMLElement;

  /** No gesture starts while `busy`. Returns the way to detach. */
  attach(element: HTMLElement, busy: () => boolean): () => void {
    this.element = element;
    this.behaviour
      .clickDistance(4)
      .filter((event: MouseEvent | TouchEvent) => {
        if (event.type === 'wheel') return true;
        // One finger on a fitted board scrolls the page, which a phone needs.
        if ('touches' in event) return event.touches.length > 1 || (this.zoomed.peek() && !busy());
        return event.button === 1 || (!event.button && !busy());
      })
      .on('zoom', (event: D3ZoomEvent<HTMLElement, unknown>) => (this.transform.value = event.transform));
    select(element).call(this.behaviour).on('dblclick.zoom', null);
    const resized = () => {
      this.viewport.value = { width: element.clientWidth, height: element.clientHeight };
      this.refit(!this.zoomed.peek());
    };
    const observer = new ResizeObserver(resized);
    observer.observe(element);
    resized();
    return () => observer.disconnect();
  }

  show(grid: Size, margins: Margins) {
    [this.grid, this.margins] = [grid, margins];
    this.refit(true);
  }

  fit = () => this.apply((to) => this.behaviour.transform(to, this.fitted.peek()));
  zoomBy = (factor: number, around?: Cell | null) =>
    this.apply((to) => this.behaviour.scaleBy(to, factor, around ? this.screenPoint(around) : undefined));

  /** Pans, and zooms in to at least `scale`, so that a cell is well on screen. */
  reveal(cell: Pick<Cell, 'x' | 'y'>, scale = 0) {
    const closer = this.transform.peek().k < scale;
    if (closer) this.apply((to) => this.behaviour.scaleTo(to, scale));
    const [x, y] = this.screenPoint(cell);
    const { width, height } = this.viewport.peek();
    const edge = Math.min(40, width / 4, height / 4);
    if (this.zoomed.peek() && (closer || x < edge || y < edge || x > width - edge || y > height - edge)) {
      this.apply((to) => this.behaviour.translateTo(to, cell.x + 0.5, cell.y + 0.5));
    }
  }

  /** The cell under a pointer. Off the grid it is null, or with `clamp` the nearest one. */
  cellUnder({ clientX, clientY }: MouseEvent, clamp = false): Cell | null {
    const box = this.element!.getBoundingClientRect();
    const [column, row] = this.transform.peek().invert([clientX - box.left, clientY - box.top]);
    const cell = this.nearest(Math.floor(column), Math.floor(row));
    // A marker on a border cell of a large grid sticks out, and can be clicked there.
    const outside = Math.max(Math.abs(cell.x + 0.5 - column), Math.abs(cell.y + 0.5 - row)) - 0.5;
    return clamp || outside * this.transform.peek().k <= 6 ? cell : null;
  }

  nearest(column: number, row: number): Cell {
    const { width, height } = this.grid;
    const [x, y] = [Math.max(0, Math.min(width - 1, column)), Math.max(0, Math.min(height - 1, row))];
    return { x, y, index: y * width + x };
  }

  private screenPoint({ x, y }: Pick<Cell, 'x' | 'y'>) {
    return this.transform.peek().apply([x + 0.5, y + 0.5]);
  }

  private refit(move: boolean) {
    const { left, top, right, bottom } = this.margins;
    const viewport = this.viewport.peek();
    const [width, height] = [viewport.width - left - right, viewport.height - top - bottom];
    if (width <= 0 || height <= 0) return;
    const k = Math.min(width / this.grid.width, height / this.grid.height, MAX_FITTED_SCALE);
    const [x, y] = [left + (width - k * this.grid.width) / 2, top + (height - k * this.grid.height) / 2];
    const fitted = zoomIdentity.translate(x, y).scale(k);
    this.fitted.value = fitted;
    this.behaviour
      .scaleExtent([k, MAX_SCALE])
      .translateExtent([fitted.invert([0, 0]), fitted.invert([viewport.width, viewport.height])]);
    if (move) this.fit();
  }

  private apply(action: (selection: ReturnType<typeof select<HTMLElement, unknown>>) => void) {
    if (this.element) action(select(this.element));
  }
}
