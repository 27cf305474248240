// The map at some turn: floor, walls, and whatever has not yet been cleared away.
import { computed, type ReadonlySignal } from '@preact/signals';
import { gridLines } from '../../board/cells';
import type { Rgb } from '../../board/palette';
import { cellAt, font, inPixels, isNear, type Layer, type Surface } from '../../board/surface';
import { TILES } from './art';
import type { Summary } from './model';
import { sprite, stamp } from './sprites';

const ART_FROM = 9;
const LABELS_FROM = 40;
const MOST_SPECKS_A_SIDE = 1024;
const LEAST_BOSS_PIXELS = 24;
const FLOOR: Record<'light' | 'dark', [Rgb, Rgb]> = {
  light: [
    [248, 242, 228],
    [241, 233, 215],
  ],
  dark: [
    [48, 47, 56],
    [43, 42, 50],
  ],
};

const LOOKS = Array.from({ length: 128 }, (_, code) => TILES[String.fromCharCode(code)]);
const floorOf = ({ palette }: Surface) => FLOOR[palette.dark ? 'dark' : 'light'];

export class DungeonMap {
  /** The turn in which each cell became floor, or 0. */
  readonly clearedIn: Int32Array;
  /** The last turn so far that changed the map. Drawing by this spares a redraw on every other turn. */
  private readonly changedIn: ReadonlySignal<number>;
  private readonly labels: Map<number, string>;
  private readonly boss: number;
  /** Cells on the hero's way that were not cleared by the visit. */
  private readonly outlasting: Set<number>;

  constructor(
    private readonly summary: Summary,
    turn: ReadonlySignal<number>,
  ) {
    const { tiles, clearedCells, clearedTurns } = summary;
    this.clearedIn = new Int32Array(tiles.length);
    clearedCells.forEach((cell, order) => (this.clearedIn[cell] = clearedTurns[order]!));
    this.changedIn = computed(() => {
      const now = turn.value;
      return clearedTurns.findLast((cleared) => cleared <= now) ?? 0;
    });
    this.labels = new Map(summary.labels);
    this.boss = tiles.findIndex((tile) => LOOKS[tile]?.figure === 'boss');
    const standing = summary.path.filter((cell, when) => this.lookAt(cell, when));
    this.outlasting = new Set([...standing, ...summary.falls.map(([, cell]) => cell)]);
  }

  /** Undefined for floor. */
  lookAt(cell: number, turn: number) {
    const cleared = this.clearedIn[cell]!;
    return cleared && cleared <= turn ? undefined : LOOKS[this.summary.tiles[cell]!];
  }

  /** Floor only, or on a distant board everything as specks. */
  readonly ground: Layer = (surface) => {
    const { ctx, visible, width, scale } = surface;
    const [columns, rows] = [visible.right - visible.left, visible.bottom - visible.top];
    if (columns <= 0 || rows <= 0) return;
    const [turn, floor, distant] = [this.changedIn.value, floorOf(surface), scale < ART_FROM];
    const image = new ImageData(Math.min(columns, MOST_SPECKS_A_SIDE), Math.min(rows, MOST_SPECKS_A_SIDE));
    const pixels = new Int32Array(image.data.buffer);
    for (let down = 0, pixel = 0; down < image.height; down++) {
      const y = visible.top + Math.floor((down * rows) / image.height);
      for (let across = 0; across < image.width; across++) {
        const x = visible.left + Math.floor((across * columns) / image.width);
        const colour = distant ? (this.lookAt(y * width + x, turn)?.speck ?? floor[0]) : floor[(x + y) % 2]!;
        pixels[pixel++] = (255 << 24) | (colour[2] << 16) | (colour[1] << 8) | colour[0];
      }
    }
    const buffer = new OffscreenCanvas(image.width, image.height);
    buffer.getContext('2d')!.putImageData(image, 0, 0);
    ctx.imageSmoothingEnabled = scale * devicePixelRatio < 2;
    ctx.drawImage(
      buffer,
      visible.left,
      visible.top,
      Math.max(columns, surface.px),
      Math.max(rows, surface.px),
    );
    gridLines(surface);
    this.startRing(surface);
  };

  readonly figures: Layer = (surface) => {
    const { ctx, scale, width, px } = surface;
    const turn = this.changedIn.value;
    if (scale >= ART_FROM) {
      const sprites = new Map(Object.values(TILES).map(({ figure }) => [figure, sprite(surface, figure)]));
      this.eachInSight(surface, (x, y) => {
        const figure = this.lookAt(y * width + x, turn)?.figure;
        // Walls overlap a little, or the floor would show between them.
        const side = figure === 'wall' ? 1 + px / 2 : 1;
        if (figure) ctx.drawImage(sprites.get(figure)!, x, y, side, side);
      });
    }
    if (scale < LEAST_BOSS_PIXELS && this.lookAt(this.boss, turn)) {
      const { x, y } = cellAt(this.boss, width);
      stamp(surface, 'boss', x + 0.5, y + 0.5, 1, LEAST_BOSS_PIXELS);
    }
    if (scale >= LABELS_FROM)
      this.eachInSight(surface, (x, y) => {
        const text = this.lookAt(y * width + x, turn) && this.labels.get(y * width + x);
        if (text) label(surface, x, y, text);
      });
  };

  /** Rubs out of a layer above whatever would cover a trap or a killer on the hero's way. */
  readonly uncover: Layer = (surface) => {
    if (surface.scale < ART_FROM) return;
    surface.ctx.globalCompositeOperation = 'destination-out';
    for (const cell of this.outlasting) {
      const [look, { x, y }] = [this.lookAt(cell, this.changedIn.value), cellAt(cell, surface.width)];
      if (look && isNear(surface, x, y, 0)) stamp(surface, look.figure, x + 0.5, y + 0.5);
    }
  };

  private eachInSight({ visible }: Surface, visit: (x: number, y: number) => void) {
    for (let y = visible.top; y < visible.bottom; y++)
      for (let x = visible.left; x < visible.right; x++) visit(x, y);
  }

  private startRing({ ctx, width, palette }: Surface) {
    const { x, y } = cellAt(this.summary.path[0]!, width);
    ctx.strokeStyle = palette.blue;
    ctx.lineWidth = 0.045;
    ctx.setLineDash([0.13, 0.096]);
    ctx.beginPath();
    ctx.arc(x + 0.5, y + 0.5, 0.36, 0, 2 * Math.PI);
    ctx.stroke();
  }
}

function label(surface: Surface, x: number, y: number, text: string) {
  const size = Math.min(13, Math.max(9, surface.scale * 0.18));
  inPixels(surface, x + 0.5, y + 1 - size * 0.75 * surface.px, (ctx) => {
    ctx.font = font(size, 650);
    const wide = Math.min(ctx.measureText(text).width, surface.scale - 8);
    ctx.fillStyle = 'rgb(33 28 43 / 0.88)';
    ctx.beginPath();
    ctx.roundRect(-wide / 2 - 3, -size * 0.65, wide + 6, size * 1.3, 4);
    ctx.fill();
    ctx.fillStyle = '#ffffff';
    ctx.fillText(text, 0, 0.5, wide);
  });
}
