// Models are built from simple shapes, and melted into one geometry each so that they are cheap to draw.
import {
  BoxGeometry,
  BufferAttribute,
  type BufferGeometry,
  CatmullRomCurve3,
  Color,
  Euler,
  ExtrudeGeometry,
  LatheGeometry,
  Matrix4,
  Quaternion,
  Shape,
  SphereGeometry,
  TorusGeometry,
  TubeGeometry,
  Vector2,
  Vector3,
} from 'three';
import { RoundedBoxGeometry } from 'three/addons/geometries/RoundedBoxGeometry.js';
import { mergeGeometries, mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js';
import { COLOURS } from '../colours';
import { TURN } from '../motion';

export type Point = readonly [x: number, y: number, z: number];
export type Build = (clay: Clay) => void;
type Outline = readonly (readonly [number, number])[];

interface Placing {
  at?: Point;
  turn?: Point;
  size?: Point | number;
}

/** Models are measured in hundredths of a field, like the flat art, and face +z. */
export const UNIT = 0.01;
const INK = 1.15;

function painted(shape: BufferGeometry, colour: string): BufferGeometry {
  const { r, g, b } = new Color(colour);
  const values = new Float32Array(3 * shape.getAttribute('position').count);
  for (let index = 0; index < values.length; index += 3) values.set([r, g, b], index);
  return shape.setAttribute('color', new BufferAttribute(values, 3));
}

/** A slightly larger copy turned inside out, which shows only around the edges. */
function inked(shape: BufferGeometry): BufferGeometry {
  const shell = mergeVertices(shape.clone().deleteAttribute('normal'), 0.01);
  shell.computeVertexNormals();
  const [positions, normals] = [shell.getAttribute('position').array, shell.getAttribute('normal').array];
  positions.forEach((value: number, index: number) => (positions[index] = value + INK * normals[index]!));
  shell.getIndex()!.array.reverse();
  return painted(shell, COLOURS.ink);
}

export class Clay {
  private readonly parts: BufferGeometry[] = [];
  private matrix = new Matrix4();
  private outlined = true;

  add(geometry: BufferGeometry, colour: string): void {
    geometry.deleteAttribute('uv').applyMatrix4(this.matrix);
    const shape = geometry.index ? geometry : mergeVertices(geometry);
    if (this.outlined) this.parts.push(inked(shape));
    this.parts.push(painted(shape, colour));
  }

  at({ at = [0, 0, 0], turn = [0, 0, 0], size = 1 }: Placing, build: () => void): void {
    const before = this.matrix;
    const scale = typeof size === 'number' ? new Vector3().setScalar(size) : new Vector3(...size);
    const rotation = new Quaternion().setFromEuler(new Euler(...turn));
    this.matrix = before.clone().multiply(new Matrix4().compose(new Vector3(...at), rotation, scale));
    build();
    this.matrix = before;
  }

  /** What is built here has no outline. */
  plain(build: () => void): void {
    const before = this.outlined;
    this.outlined = false;
    build();
    this.outlined = before;
  }

  pair(build: (side: number) => void): void {
    [-1, 1].forEach(build);
  }

  ball(at: Point, size: Point | number, colour: string): void {
    const radius = typeof size === 'number' ? size : Math.max(...size);
    const around = radius > 12 ? 16 : radius > 4.5 ? 9 : 7;
    this.at({ at, size }, () => this.add(new SphereGeometry(1, around, Math.ceil(around * 0.6)), colour));
  }

  box(at: Point, size: Point, colour: string, rounding = 2): void {
    this.at({ at }, () =>
      this.add(rounding ? new RoundedBoxGeometry(...size, 1, rounding) : new BoxGeometry(...size), colour),
    );
  }

  /** Turned around the upright axis. The profile is radius and height, from the bottom up. */
  turned(profile: Outline, colour: string, around = 16): void {
    this.add(
      new LatheGeometry(
        profile.map((point) => new Vector2(...point)),
        around,
      ),
      colour,
    );
  }

  /** Lies flat. */
  ring(y: number, radius: number, thickness: number, colour: string): void {
    this.at({ at: [0, y, 0], turn: [TURN / 4, 0, 0] }, () =>
      this.add(new TorusGeometry(radius, thickness, 5, radius > 8 ? 16 : 8), colour),
    );
  }

  /** A bent rod whose radius goes from `radius` to `tip`. */
  rod(points: readonly Point[], radius: number, colour: string, tip = radius): void {
    const curve = new CatmullRomCurve3(points.map((point) => new Vector3(...point)));
    const [along, around] = [points.length > 2 ? 3 * points.length : 1, radius > 10 ? 14 : 6];
    const tube = new TubeGeometry(curve, along, 1, around);
    const positions = tube.getAttribute('position');
    for (let index = 0; index < positions.count; index++) {
      const part = Math.floor(index / (around + 1)) / along;
      const middle = curve.getPointAt(part);
      const point = new Vector3().fromBufferAttribute(positions, index).sub(middle);
      point.multiplyScalar(radius + (tip - radius) * part).add(middle);
      positions.setXYZ(index, point.x, point.y, point.z);
    }
    this.add(tube, colour);
  }

  /** An upright outline, given some depth. */
  slab(outline: Outline, depth: number, colour: string): void {
    const shape = new Shape(outline.map((point) => new Vector2(...point)));
    this.add(new ExtrudeGeometry(shape, { depth, bevelEnabled: false }).translate(0, 0, -depth / 2), colour);
  }

  star(at: Point, radius: number, colour: string): void {
    const outline = Array.from({ length: 10 }, (_, corner) => {
      const far = corner % 2 ? 0.48 * radius : radius;
      return [far * Math.sin((TURN * corner) / 10), far * Math.cos((TURN * corner) / 10)] as const;
    });
    this.at({ at }, () => this.slab(outline, 0.35 * radius, colour));
  }

  static model(build: Build): BufferGeometry {
    const clay = new Clay();
    build(clay);
    return mergeGeometries(clay.parts).scale(UNIT, UNIT, UNIT);
  }
}
