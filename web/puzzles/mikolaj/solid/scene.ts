// The 3D scene. Only this folder imports three.js, and the view loads it when 3D is chosen.
import {
  DirectionalLight,
  InstancedMesh,
  type Material,
  Mesh,
  MeshLambertMaterial,
  type Object3D,
  Points,
  Scene,
  Sprite,
  Texture,
  WebGLRenderer,
} from 'three';
import { effectAt, type Setting, walkerPose } from '../poses';
import type { WebGl } from '../webgl';
import { OrbitingCamera, spanOf } from './camera';
import { Cast } from './cast';
import { landscape } from './landscape';
import { Magic, WalkLine } from './magic';
import { Sky } from './sky';

const MOST_PIXEL_RATIO = 2;

/** All that depends on the board's size and the weather. */
class World extends Scene {
  private readonly cast;
  private readonly sky;
  private readonly walk;
  private readonly magic = new Magic();

  constructor(
    private readonly setting: Setting,
    shadowPixels: number,
  ) {
    super();
    const { show, weather } = setting;
    const material = new MeshLambertMaterial({ vertexColors: true });
    this.cast = new Cast(material, show.width * show.height);
    this.sky = new Sky(this, weather, 0.7 * spanOf(show) + 6, shadowPixels);
    this.walk = new WalkLine(show.height);
    this.add(landscape(show, weather, material), this.cast, this.sky, this.walk, this.magic);
  }

  suits({ show, weather }: Setting): boolean {
    const own = this.setting;
    return own.weather === weather && own.show.width === show.width && own.show.height === show.height;
  }

  update(setting: Setting, camera: OrbitingCamera) {
    const { show, position, time } = setting;
    this.cast.update(show, setting, camera.position, camera.controls.target);
    this.sky.update(camera.controls.target, camera.position, time);
    this.magic.update(effectAt(show, setting), camera.quaternion);
    this.walk.empty();
    if (setting.showsWalk) this.walk.trace(show.actAt(position), position, walkerPose(show, setting));
  }

  free() {
    if (this.background instanceof Texture) this.background.dispose();
    this.traverse(free);
  }
}

function free(object: Object3D) {
  if (object instanceof InstancedMesh || object instanceof DirectionalLight) object.dispose();
  if (!(object instanceof Mesh || object instanceof Points || object instanceof Sprite)) return;
  const { geometry, material } = object as Mesh<Mesh['geometry'], Material & { map?: Texture | null }>;
  geometry.dispose();
  material.map?.dispose();
  material.dispose();
}

export class SolidScene {
  readonly camera;
  private readonly renderer;
  private world?: World;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly webGl: WebGl,
    onCameraMove: () => void,
  ) {
    this.renderer = new WebGLRenderer({ canvas, context: webGl.context });
    this.renderer.shadowMap.enabled = true;
    this.camera = new OrbitingCamera(canvas, onCameraMove);
  }

  draw(setting: Setting): void {
    const { inSoftware } = this.webGl;
    const ratio = Math.min(devicePixelRatio, inSoftware ? 1 : MOST_PIXEL_RATIO);
    const width = Math.round(this.canvas.clientWidth * ratio);
    const height = Math.round(this.canvas.clientHeight * ratio);
    if (!width || !height) return;
    if (!this.world?.suits(setting)) {
      this.world?.free();
      this.world = new World(setting, inSoftware ? 1024 : 2048);
    }
    if (this.canvas.width !== width || this.canvas.height !== height)
      this.renderer.setSize(width, height, false);
    this.camera.aim(setting.show, setting, width / height);
    this.world.update(setting, this.camera);
    this.renderer.render(this.world, this.camera);
  }

  free(): void {
    this.camera.controls.dispose();
    this.world?.free();
    this.renderer.dispose();
  }
}
