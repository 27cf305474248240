// Light, sky and falling snow. They keep around whatever the camera looks at.
import {
  BufferAttribute,
  BufferGeometry,
  DirectionalLight,
  Fog,
  Group,
  HemisphereLight,
  Points,
  PointsMaterial,
  type Scene,
  Sprite,
  SpriteMaterial,
  type Vector3,
} from 'three';
import { COLOURS as C, type Weather, WEATHERS } from '../colours';
import { moon } from '../flat/scenery';
import { scatter } from '../motion';
import { drawnTexture } from './textures';

const LIGHTS = {
  day: { above: '#e3ecff', below: '#ffffff', ambient: 2.35, sun: '#fff0d2', direct: 1.9, haze: '#dfe2f8' },
  night: { above: '#9db4ff', below: '#ffe3cc', ambient: 1.9, sun: '#fff1d6', direct: 1.6, haze: '#4a4f9a' },
};
const FLAKES = 700;
const SNOW_BOX = 26;
const SNOW_HEIGHT = 10;

const wrapped = (value: number, size: number) => ((value % size) + size) % size;

export class Sky extends Group {
  private readonly flakes = new BufferAttribute(new Float32Array(3 * FLAKES), 3);

  /** `radius` is how far from the middle there are shadows. */
  constructor(scene: Scene, weather: Weather, radius: number, shadowPixels: number) {
    super();
    const light = LIGHTS[weather];
    const sun = new DirectionalLight(light.sun, light.direct);
    sun.position.set(-0.9, 1.25, 1).multiplyScalar(radius);
    sun.castShadow = true;
    sun.shadow.mapSize.setScalar(shadowPixels);
    sun.shadow.radius = Math.max(1, shadowPixels / 700);
    Object.assign(sun.shadow.camera, {
      left: -radius,
      right: radius,
      top: radius,
      bottom: -radius,
      far: 4 * radius,
    });
    // This light's direction is its place in the world, so it must not move with the rest.
    scene.add(new HemisphereLight(light.above, light.below, light.ambient));
    scene.fog = new Fog(light.haze, 2 * radius, 7 * radius);
    scene.background = backdrop(weather);

    const disc = new Sprite(
      new SpriteMaterial({
        map: drawnTexture(256, (pen) => pen.at({ size: 0.41 }, () => moon(pen, weather))),
        fog: false,
        depthWrite: false,
      }),
    );
    disc.position.set(11, -1.5, -62);
    disc.scale.setScalar(15);

    const map = drawnTexture(32, (pen) => pen.dot(0, 0, 44, C.white));
    const snow = new Points(
      new BufferGeometry().setAttribute('position', this.flakes),
      new PointsMaterial({ map, size: 0.16, transparent: true, depthWrite: false }),
    );
    snow.frustumCulled = false;
    this.add(sun, sun.target, disc, snow);
  }

  update(middle: Vector3, eye: Vector3, time: number): void {
    this.position.set(middle.x, 0, middle.z);
    const drifted = (flake: number, salt: number, origin: number) =>
      wrapped(SNOW_BOX * scatter(flake, salt) + 0.3 * Math.sin(time + flake * salt) - origin, SNOW_BOX) -
      SNOW_BOX / 2;
    for (let flake = 0; flake < FLAKES; flake++) {
      const y = wrapped(SNOW_HEIGHT * scatter(flake) - time * (0.5 + 0.5 * scatter(flake, 3)), SNOW_HEIGHT);
      const [x, z] = [drifted(flake, 1, middle.x), drifted(flake, 2, middle.z)];
      // A flake right before the lens would be a blot, so it goes under the ground.
      const tooNear = Math.hypot(middle.x + x - eye.x, y - eye.y, middle.z + z - eye.z) < 4.5;
      this.flakes.setXYZ(flake, x, tooNear ? -100 : y, z);
    }
    this.flakes.needsUpdate = true;
  }
}

function backdrop(weather: Weather) {
  const { zenith, sky, horizon } = WEATHERS[weather];
  return drawnTexture(1024, (pen) => {
    const light = pen.context.createLinearGradient(0, -58, 0, -18);
    [zenith, sky, horizon].forEach((colour, index) => light.addColorStop(index / 2, colour));
    pen.dot(0, 0, 80, light);
    for (let star = 0; weather === 'night' && star < 120; star++) {
      pen.dot(
        100 * scatter(star) - 50,
        32 * scatter(star, 1) - 50,
        0.05 + 0.11 * scatter(star, 2) ** 2,
        C.cream,
      );
    }
  });
}
