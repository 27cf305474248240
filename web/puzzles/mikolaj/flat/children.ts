import { COLOURS as C, WRAPPINGS } from '../colours';
import { cycle } from '../motion';
import type { ChildPose } from '../poses';
import { type Pen, STAR } from './pen';

export type Stance = Pick<ChildPose, 'left' | 'right' | 'laughing'>;

/** Eyes and cheeks, around the middle of a head. */
export function eyes(pen: Pen, closed: boolean): void {
  pen.pair(() => {
    pen.dot(13.5, 8, 4.6, C.blush, 3.2);
    if (closed) return pen.line('M5 3Q8.5-2.5 12 3');
    pen.dot(8.5, 1.5, 3, C.ink, 3.9);
  });
  if (!closed) for (const x of [-7.6, 9.4]) pen.dot(x, 0, 1.15, C.white);
}

export function face(pen: Pen, laughing: boolean): void {
  eyes(pen, laughing);
  if (laughing) pen.shape('M-5 8.5H5Q4.5 15 0 15T-5 8.5Z', C.red);
  else pen.line('M-4 9.5Q0 13.5 4 9.5', C.ink, 2.2);
}

function arms(pen: Pen, { left, right }: Stance, sleeve: string, hand: string): void {
  pen.pair((side) =>
    pen.at({ x: 12, y: -34, turn: -(side < 0 ? left : right) }, () => {
      pen.limb('M0 0V15', sleeve, 7);
      pen.ball(0, 19, 5.2, hand);
    }),
  );
}

function boots(pen: Pen, legs: string, colour: string): void {
  pen.pair(() => {
    pen.limb('M7-16V-7', legs, 6);
    pen.shape('M2 0V-8H11Q17-7 17 0Z', colour);
  });
}

export function boy(pen: Pen, stance: Stance): void {
  boots(pen, C.navy, C.brown);
  arms(pen, stance, C.blue, C.orange);
  pen.shape('M-12-42H12Q18-30 17-15Q0-11-17-15Q-18-30-12-42Z', C.blue, () => {
    pen.line('M-18-16Q0-12 18-16', C.navy, 6);
    pen.dot(-2, -29, 1.8, C.white);
    pen.dot(-2, -22, 1.8, C.white);
  });
  pen.shape('M4-38H12L14-21 6-20Z', C.orange, () => pen.line('M2-25L16-26', C.cream, 3));
  pen.limb('M-12-40Q0-34 12-40', C.orange, 6);
  pen.at({ y: -59 }, () => {
    pen.pair(() => pen.ball(22, 3, 4.5, C.skin));
    pen.ball(0, 0, 22.5, C.skin, 20);
    pen.wash('M-22 0Q-24-10-18-14H18Q24-10 22 0L17-7 11-5 8-9 1-4-1-9-9-5-12-9-17-6Z', C.brown);
    pen.shape('M-21-13C-21-40 21-40 21-13Z', C.blue, () => {
      pen.line('M-20-21L-13-26-7-22 0-27 7-22 13-26 20-21', C.white, 2.6);
    });
    pen.limb('M-20-11Q0-18 20-11', C.navy, 5.5);
    pen.cloud(
      [
        [-2, -38, 4],
        [3, -38, 4],
        [0, -41, 4],
      ],
      C.orange,
    );
    face(pen, stance.laughing);
  });
}

export function girl(pen: Pen, stance: Stance): void {
  boots(pen, C.white, C.plum);
  arms(pen, stance, C.pink, C.white);
  pen.shape('M-10-42H10Q18-30 23-15Q0-9-23-15Q-18-30-10-42Z', C.pink, () => {
    pen.dot(0, -30, 1.8, C.white);
    pen.dot(0, -23, 1.8, C.white);
  });
  pen.limb('M-21-15Q0-10 21-15', C.white, 4.5);
  pen.limb('M-10-40Q0-35 10-40', C.white, 5);
  pen.at({ y: -59 }, () => {
    pen.pair(() => {
      pen.shape('M33 12Q45 13 43 23Q33 24 31 15Z', C.gold);
      pen.cloud(
        [
          [23, 0, 5.5],
          [28, 6, 5],
          [32, 12, 4],
        ],
        C.gold,
      );
      pen.limb('M31 17L37 11', C.red, 2.6);
    });
    pen.ball(0, -4, 24.5, C.gold, 22.5);
    pen.shape('M-21 0Q-7-4 0-15Q7-4 21 0C22 26-22 26-21 0Z', C.skin);
    pen.line('M-17-13Q-13-20-6-21', C.glow, 2.6);
    pen.at({ x: 7, y: -27, turn: 0.25 }, () => {
      pen.pair(() => pen.shape('M0 0Q10-13 15-8Q18 0 15 6Q9 9 0 0Z', C.red));
      pen.ball(0, 0, 3.8, C.red);
    });
    pen.at({ y: 2.5, size: 0.95 }, () => face(pen, stance.laughing));
  });
}

export function wizard(pen: Pen, stance: Stance): void {
  boots(pen, C.grape, C.amber);
  pen.shape('M-10-42H10Q18-26 22-8Q0-3-22-8Q-18-26-10-42Z', C.violet, () => {
    pen.line('M-22-9Q0-4 22-9', C.gold, 6);
    pen.at({ y: -23, size: 0.7 }, () => pen.wash(STAR, C.gold));
  });
  pen.at({ y: -56 }, () => {
    pen.pair(() =>
      pen.cloud(
        [
          [20, -4, 5],
          [21, 3, 4],
        ],
        C.orange,
      ),
    );
    pen.ball(0, 0, 21, C.skin, 19);
    pen.shape('M-17-13Q-10-34-1-47Q10-55 23-42Q13-43 10-38Q13-26 17-13Z', C.violet, () => {
      pen.line('M-18-17Q0-22 18-17', C.gold, 5);
      pen.at({ x: 0, y: -32, size: 0.5 }, () => pen.wash(STAR, C.glow));
    });
    pen.shape('M-31-8Q0-25 31-8Q28-4 20-7Q0-12-20-7Q-28-4-31-8Z', C.grape);
    pen.ball(24, -40, 3.6, C.gold);
    pen.at({ y: 1, size: 0.95 }, () => face(pen, stance.laughing));
  });
  pen.at({ x: 0, y: 2 }, () => arms(pen, stance, C.violet, C.skin));
}

/** Whoever is inside peeps through a hole, so that it looks like a game and not like the end of them. */
export function sack(pen: Pen, glance: number): void {
  pen.shape('M-8-66L-20-85Q-12-91-6-85Q0-94 7-86Q14-91 21-83L8-66Z', C.hemp, () => {
    pen.line('M-3-69L-6-82M4-69L7-82', C.straw, 2.2);
  });
  pen.shape('M-9-67C-30-58-37-26-31-9Q-36 0-26 0Q0 4 26 0Q36 0 31-9C37-26 30-58 9-67Z', C.hemp, () => {
    pen.wash('M12-68C30-40 28-10-34-6V6H40V-68Z', C.straw + '80');
    pen.line('M-7-63Q-13-58-15-53M6-63Q11-59 13-55', C.straw, 2.2);
    pen.at({ x: -13, y: -17, turn: -0.2 }, () => {
      pen.wash('M-8-7H8V7H-8Z', C.green);
      pen.line('M-4-9V-5M3-9V-5M-4 5V9M3 5V9M-10 0H-6M6 0H10', C.ink, 1.6);
    });
  });
  pen.shape('M-16-41Q-14-51 0-49Q15-51 17-41Q15-31 0-33Q-14-31-16-41Z', C.ink);
  for (const x of [-6, 7]) {
    pen.dot(x, -41, 5.2, C.white, 5.8);
    pen.dot(x + 2 * glance, -40.5, 2.6, C.ink, 3);
  }
  pen.limb('M8-66Q19-67 21-58M8-66Q15-62 13-55', C.cream, 2.2);
  pen.limb('M-10-67Q0-64 10-67', C.cream, 3.6);
}

export function present(pen: Pen, wrapping: number): void {
  const [paper, ribbon] = cycle(WRAPPINGS, wrapping);
  pen.shape('M-22-36H22V-3Q22 0 19 0H-19Q-22 0-22-3Z', paper, () => {
    for (const x of [-14, 14]) for (const y of [-21, -9]) pen.dot(x + (y + 15) / 3, y, 2.4, '#ffffffb0');
    pen.line('M0-36V0', ribbon, 9);
    pen.wash('M-22-36H22V-28H-22Z', C.ink + '30');
  });
  pen.pair(() =>
    pen.shape('M0-46C4-64 23-66 21-53Q19-45 0-46Z', ribbon, () => pen.line('M4-48L12-53', C.ink, 1.8)),
  );
  pen.shape('M-24-46H24Q26-46 26-44V-33H-26V-44Q-26-46-24-46Z', paper, () =>
    pen.line('M0-46V-33', ribbon, 9),
  );
  pen.ball(0, -48, 4.6, ribbon);
}
