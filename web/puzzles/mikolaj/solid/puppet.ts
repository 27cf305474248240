// A walker's model, jointed so that it can walk and cast.
import { Group, type Material, Mesh } from 'three';
import type { WalkerPose } from '../poses';
import type { Walker } from '../show';
import { arm } from './children';
import { type Build, Clay, type Point, UNIT } from './clay';
import { DESIGNS } from './walkers';

export class Puppet extends Group {
  private readonly feet;
  private readonly arms;
  private readonly staff;
  private readonly wings;
  private readonly tail;

  constructor(
    readonly walker: Walker,
    material: Material,
  ) {
    super();
    const design = DESIGNS[walker];
    const part = (build: Build, [x, y, z]: Point) => {
      const mesh = new Mesh(Clay.model(build), material);
      mesh.position.set(x, y, z).multiplyScalar(UNIT);
      mesh.castShadow = true;
      this.add(mesh);
      return mesh;
    };
    const { wing, tail, shoulder } = design;
    part(design.body, [0, 0, 0]);
    this.feet = [-1, 1].map((side) => part(design.foot, [9 * side, 24, 0]));
    this.arms = [-1, 1].map((side) =>
      part((clay) => arm(clay, design.sleeve, design.hand), [17 * side, shoulder, 2]),
    );
    this.staff = part(design.staff, [0, -24, 0]);
    this.arms[0]!.add(this.staff);
    this.wings = wing ? [-1, 1].map(() => part(wing, [0, 50, -15])) : [];
    this.tail = tail && part(tail, [0, 28, -15]);
  }

  pose({ x, y, angle, stride, reach, size, hop, aside }: WalkerPose, time: number): void {
    const flying = this.wings.length ? 0.16 + 0.04 * Math.sin(4 * time) : 0;
    this.position.set(x, hop + flying, y - aside);
    // Like any actor, it keeps its face a little towards the audience.
    this.rotation.set(0.12 * reach, angle - 0.6 * Math.sin(angle), 0.05 * stride, 'YXZ');
    this.scale.setScalar(1.25 * size);
    this.feet.forEach((foot, side) => (foot.rotation.x = (side ? 0.7 : -0.7) * stride));
    const [leading, free] = this.arms;
    leading!.rotation.set(-0.7 - 0.7 * reach, 0, -1);
    free!.rotation.set(-0.6 * stride, 0, 0.6 + 1.2 * reach);
    // The staff stays upright whatever the arm does, and dips forward in a spell.
    this.staff.quaternion.copy(leading!.quaternion).invert();
    this.staff.rotateX(0.05 + 0.8 * reach);
    const flap = 0.45 + 0.3 * Math.sin(9 * time);
    this.wings.forEach((wing, side) => (wing.rotation.y = side ? flap : Math.PI - flap));
    if (this.tail) this.tail.rotation.z = 0.5 * Math.sin(7 * time);
  }
}
