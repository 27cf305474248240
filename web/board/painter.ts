// Keeps one canvas drawn: at most once a frame, and only after something that it shows has changed.
import { effect, signal } from '@preact/signals';
import type { Camera } from './camera';
import { palette } from './palette';
import type { Layer, Size, Surface } from './surface';

/** Canvas text does not redraw itself when its font arrives, nor a canvas when the screen changes. */
const display = signal(0);
document.fonts.addEventListener('loadingdone', () => display.value++);
addEventListener('resize', () => display.value++);

export class Painter {
  private frame = 0;
  private unwatch = () => {};

  constructor(
    readonly canvas: HTMLCanvasElement,
    private readonly camera: Camera,
    private readonly content: () => { grid: Size; layers: Layer[] },
  ) {}

  request = () => void (this.frame ||= requestAnimationFrame(this.paint));

  paint = () => {
    this.stop();
    let drawn = false;
    this.unwatch = effect(() => {
      if (drawn) return this.request();
      drawn = true;
      this.draw();
    });
  };

  stop() {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    this.unwatch();
  }

  private draw() {
    void display.value;
    const { grid, layers } = this.content();
    const [{ k, x, y }, viewport] = [this.camera.transform.value, this.camera.viewport.value];
    const [width, height] = [viewport.width, viewport.height].map((side) =>
      Math.round(side * devicePixelRatio),
    );
    if (!width || !height) return;
    if (this.canvas.width !== width || this.canvas.height !== height)
      Object.assign(this.canvas, { width, height });
    const ctx = this.canvas.getContext('2d')!;
    ctx.reset();
    ctx.scale(devicePixelRatio, devicePixelRatio);
    ctx.transform(k, 0, 0, k, x, y);
    const visible = {
      left: Math.max(0, Math.floor(-x / k)),
      top: Math.max(0, Math.floor(-y / k)),
      right: Math.min(grid.width, Math.ceil((viewport.width - x) / k)),
      bottom: Math.min(grid.height, Math.ceil((viewport.height - y) / k)),
    };
    const surface: Surface = { ...grid, ctx, scale: k, px: 1 / k, visible, palette: palette.value };
    for (const layer of layers) {
      ctx.save();
      layer(surface);
      ctx.restore();
    }
  }
}
