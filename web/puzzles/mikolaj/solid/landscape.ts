// A snowy hilltop with the board on it, one metre a field. The field (x, y) has its middle at (x, 0, y).
import {
  BufferAttribute,
  ConeGeometry,
  Color,
  Group,
  InstancedMesh,
  type Material,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  NearestFilter,
  Object3D,
  PlaneGeometry,
  RepeatWrapping,
  SphereGeometry,
  Sprite,
  SpriteMaterial,
} from 'three';
import type { Size } from '../../../board/surface';
import { COLOURS as C, WALLS, type Weather } from '../colours';
import { cycle, scatter, smooth, TURN } from '../motion';
import { Clay } from './clay';
import { christmasTree, church, cottage, fence, fir, lantern, type Prop, snowman } from './scenery';
import { drawnTexture } from './textures';

type Spot = [x: number, z: number, size: number, turn: number];

/** Metres beyond the board. The land is level, then falls away, so that there is sky to see from above. */
const LEVEL = 4.5;
const REACH = 26;
const DEPTH = 9;
const SNOW = { day: { around: '#eaf1ff', board: C.white }, night: { around: '#9db2f0', board: '#d9e6ff' } };

/** Everything here is placed from the board's middle. */
function beyond({ width, height }: Size, x: number, z: number): number {
  return Math.hypot(Math.max(0, Math.abs(x) - width / 2), Math.max(0, Math.abs(z) - height / 2));
}

function altitude(board: Size, x: number, z: number): number {
  const far = beyond(board, x, z);
  const drifts = 0.16 * (1 + Math.sin(1.1 * x + Math.sin(z)) * Math.cos(0.9 * z)) * smooth((far - 1.6) / 3);
  return drifts - DEPTH * smooth((far - LEVEL) / 17) - 0.02;
}

/** The point `far` outside the board, `part` of the way round it. */
function around({ width, height }: Size, part: number, far: number): [number, number] {
  const [x, z] = [Math.sin(TURN * part), Math.cos(TURN * part)];
  const edge = 0.5 / Math.max(Math.abs(x), Math.abs(z));
  return [x * (edge * width + far), z * (edge * height + far)];
}

function ground(board: Size, color: string): Mesh {
  const geometry = new PlaneGeometry(1, 1, 72, 24);
  const [positions, uv] = [geometry.getAttribute('position'), geometry.getAttribute('uv')];
  for (let index = 0; index < positions.count; index++) {
    const [x, z] = around(board, uv.getX(index), REACH * (1 - uv.getY(index)) ** 1.8 - 0.3);
    positions.setXYZ(index, x, altitude(board, x, z), z);
  }
  geometry.computeVertexNormals();
  return new Mesh(geometry, new MeshLambertMaterial({ color }));
}

function fields({ width, height }: Size, color: string): Mesh {
  const map = drawnTexture(2, (pen) => {
    pen.wash('M-50-50H50V50H-50Z', C.white);
    pen.wash('M-50-50H0V50H50V0H-50Z', '#e4edfd');
  });
  map.wrapS = map.wrapT = RepeatWrapping;
  map.magFilter = NearestFilter;
  map.repeat.set(width / 2, height / 2);
  return new Mesh(
    new PlaneGeometry(width, height).rotateX(-TURN / 4),
    new MeshLambertMaterial({ map, color }),
  );
}

function mountain() {
  const geometry = new ConeGeometry(1, 1, 7, 4, true).translate(0, 0.5, 0);
  const positions = geometry.getAttribute('position');
  for (let index = 0; index < positions.count; index++) {
    const [x, y, z] = [positions.getX(index), positions.getY(index), positions.getZ(index)];
    positions.setY(index, y + 0.08 * Math.sin(17 * x + 11 * z));
  }
  const facets = geometry.toNonIndexed();
  const corners = facets.getAttribute('position');
  const colours = new BufferAttribute(new Float32Array(3 * corners.count), 3);
  for (let index = 0; index < corners.count; index++) {
    const first = index - (index % 3);
    const high = corners.getY(first) + corners.getY(first + 1) + corners.getY(first + 2) > 1.9;
    const { r, g, b } = new Color(high ? C.white : '#9fb0e6');
    colours.setXYZ(index, r, g, b);
  }
  facets.setAttribute('color', colours).computeVertexNormals();
  return facets;
}

function village({ width, height }: Size): [Prop, Spot[]][] {
  const [east, north] = [width / 2, -height / 2];
  const cottages: Spot[] = [
    [-3.7, north - 2.3, 1.1, 0.25],
    [4.1, north - 2.4, 1.1, -0.3],
    [-Math.max(4, east) - 2.6, north + 0.4, 1, 1],
    [Math.max(4, east) + 2.7, north + 0.8, 1, -1.1],
  ];
  // Low enough not to hide the first row.
  const saplings = [-4.2, -3.4, -1.2, 2.7, 3.5, 4.3].map((x, index): Spot => [
    x,
    1.9 + 0.7 * scatter(index) - north,
    0.32 + 0.2 * scatter(index, 1),
    x,
  ]);
  const corners = [-1, 1].map((side): Spot => [side * (east + 0.5), north - 0.5, 1.1, 0]);
  return [
    [church, [[-0.8, north - 2.9, 1.15, 0]]],
    [christmasTree, [[2, north - 1.5, 1.35, 0]]],
    [
      snowman,
      [
        [east + 1.1, north + Math.min(height, 4), 1.05, -0.6],
        [-2.3, north - 1, 0.8, 0.3],
      ],
    ],
    [lantern, corners],
    [fir, saplings],
    [fence, [-4.4, -3.4, 3.4, 4.4].map((x) => [x, north - 0.75, 1, 0])],
    ...cottages.map((spot, index): [Prop, Spot[]] => [cottage(cycle(WALLS, index)), [spot]]),
  ];
}

/** A ridge of shovelled snow marks the board's edge. */
function bank({ width, height }: Size): Spot[] {
  const side = (length: number) =>
    Array.from({ length }, (_, field) => (field + 0.5 - length / 2) * (1 - 0.3 / length));
  return [-1, 1].flatMap((end) => [
    ...side(width).map((x): Spot => [x, end * (height / 2 + 0.25), 0.85 + 0.35 * scatter(2 * x, end), 0]),
    ...side(height).map((z): Spot => [
      end * (width / 2 + 0.25),
      z,
      0.85 + 0.35 * scatter(2 * z, end),
      TURN / 4,
    ]),
  ]);
}

function forest(board: Size, taken: Spot[]): Spot[] {
  const count = Math.min(420, 50 + 2 * (board.width + board.height));
  return Array.from({ length: count }, (_, index): Spot => {
    const [x, z] = around(board, (index + scatter(index)) / count, 1.9 + 7 * scatter(index, 1));
    return [x, z, 0.8 + 0.6 * scatter(index, 2), index];
  }).filter(([x, z]) => {
    const inFront = z > board.height / 2 && Math.abs(x) < Math.max(5, board.width / 2) + 1.5;
    return !inFront && taken.every((spot) => Math.hypot(x - spot[0], z - spot[1]) > 1.9);
  });
}

export function landscape(board: Size, weather: Weather, material: Material): Group {
  const land = new Group();
  const shining = new MeshBasicMaterial({ vertexColors: true });
  const plant = (mesh: InstancedMesh, spots: Spot[]) => {
    const place = new Object3D();
    spots.forEach(([x, z, size, turn], index) => {
      place.position.set(x, altitude(board, x, z) - 0.03, z);
      place.scale.setScalar(size);
      place.rotation.y = turn;
      place.updateMatrix();
      mesh.setMatrixAt(index, place.matrix);
    });
    land.add(mesh);
    return mesh;
  };
  for (const floor of [ground(board, SNOW[weather].around), fields(board, SNOW[weather].board)]) {
    floor.receiveShadow = true;
    land.add(floor);
  }
  const props = village(board);
  props.push([
    fir,
    forest(
      board,
      props.flatMap(([, spots]) => spots),
    ),
  ]);
  for (const [prop, spots] of props) {
    plant(new InstancedMesh(Clay.model(prop.solid), material, spots.length), spots).castShadow = true;
    if (prop.shining) plant(new InstancedMesh(Clay.model(prop.shining), shining, spots.length), spots);
  }
  const ridge = bank(board);
  const heap = new SphereGeometry(1, 10, 4, 0, TURN, 0, TURN / 4).scale(0.85, 0.15, 0.27);
  plant(
    new InstancedMesh(heap, new MeshLambertMaterial({ color: SNOW[weather].board }), ridge.length),
    ridge,
  );
  const count = Math.round(20 + (board.width + board.height) / 4);
  const peaks = Array.from({ length: count }, (_, index): Spot => [
    ...around(board, index / count, REACH - 4 * scatter(index, 3)),
    7 + 3.5 * scatter(index, 4),
    index,
  ]);
  plant(new InstancedMesh(mountain(), new MeshLambertMaterial({ vertexColors: true }), count), peaks);

  const halo = new SpriteMaterial({
    map: drawnTexture(64, (pen) => pen.glow(0, 0, 50, C.gold)),
    depthWrite: false,
  });
  for (const [prop, spots] of props) {
    for (const [x, z, size] of prop === lantern || prop === christmasTree ? spots : []) {
      const light = new Sprite(halo);
      light.position.set(x, size * (prop === lantern ? 1.36 : 1.84), z);
      light.scale.setScalar(1.3);
      land.add(light);
    }
  }
  land.position.set((board.width - 1) / 2, 0, (board.height - 1) / 2);
  return land;
}
