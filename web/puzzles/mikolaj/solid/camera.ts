// The camera circles gently by itself until somebody takes hold of it.
import { PerspectiveCamera } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { type Moment, whereabouts } from '../poses';
import type { Show } from '../show';

const FOLLOWING_SPAN = 8;
export const FIELD_OF_VIEW = 42;
const TILT = 1.12;
const SWAY = 0.22;

/** Metres of ground to keep in view. */
export const spanOf = (show: Show) => (show.isLarge ? FOLLOWING_SPAN : Math.max(6, show.width, show.height));

export class OrbitingCamera extends PerspectiveCamera {
  readonly controls;
  private held = false;

  constructor(canvas: HTMLCanvasElement, onMove: () => void) {
    super(FIELD_OF_VIEW, 1, 0.5, 400);
    this.controls = new OrbitControls(this, canvas);
    Object.assign(this.controls, { enablePan: false, minDistance: 3, maxPolarAngle: 1.45 });
    // A finger that goes up or down scrolls the page, which a phone needs.
    canvas.style.touchAction = 'pan-y';
    let before = { held: false, offset: this.offset() };
    this.controls.addEventListener('change', onMove);
    this.controls.addEventListener('start', () => {
      before = { held: this.held, offset: this.offset() };
      this.held = true;
    });
    this.controls.addEventListener('end', () => {
      const zoomed = Math.abs(this.offset().length() - before.offset.length()) > 1e-6;
      const onlyClicked = !zoomed && this.offset().angleTo(before.offset) < 0.04;
      if (onlyClicked) this.held = before.held;
    });
  }

  private offset() {
    return this.position.clone().sub(this.controls.target);
  }

  /** Radians around the target, and a factor on the distance. */
  nudge(turn: number, zoom: number): void {
    const { target } = this.controls;
    this.held = true;
    this.position.sub(target).applyAxisAngle(this.up, turn).divideScalar(zoom).add(target);
    this.controls.update();
  }

  release(): void {
    this.held = false;
  }

  aim(show: Show, moment: Moment, aspect: number): void {
    const { target } = this.controls;
    const span = spanOf(show);
    const offset = this.offset();
    const { x, y } = show.isLarge
      ? whereabouts(show, moment)
      : { x: (show.width - 1) / 2, y: (show.height - 1) / 2 };
    target.set(x, 0.06 * Math.min(span, 10), y);
    const [across, deep] = show.isLarge ? [span, span] : [Math.max(5, show.width), Math.max(5, show.height)];
    // Far enough to see the board from front to back, and its near edge from end to end.
    const distance = Math.max(1.5 * deep, (1.35 * across + 1.5) / aspect + 0.48 * deep);
    if (!this.held) offset.setFromSphericalCoords(distance, TILT, SWAY * Math.sin(moment.time / 7));
    this.position.copy(target).add(offset);
    this.controls.maxDistance = 1.6 * distance;
    this.aspect = aspect;
    this.updateProjectionMatrix();
    this.lookAt(target);
  }
}
