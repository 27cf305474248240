import { COLOURS as C } from '../colours';
import type { WalkerPose } from '../poses';
import { eyes, face } from './children';
import { type Pen, STAR } from './pen';

/** Walkers are drawn going right; going left is the mirror image. */
export interface Gait extends Pick<WalkerPose, 'stride' | 'reach'> {
  view: 'side' | 'front' | 'back';
  /** Seconds, for wings and tails. */
  time: number;
}

/** A face slides towards the way its owner goes, and is hidden from behind. */
function facing(pen: Pen, { view }: Gait, draw: () => void): void {
  if (view !== 'back') pen.at({ x: view === 'side' ? 5 : 0 }, draw);
}

function legs(pen: Pen, { view, stride }: Gait, draw: () => void): void {
  for (const side of [-1, 1]) {
    const step = view === 'side' ? { turn: 0.55 * side * stride } : { flip: side < 0 };
    pen.at({ x: 8 * side, y: -24 - (view === 'side' ? 0 : 4 * Math.max(0, side * stride)), ...step }, draw);
  }
}

/** The leading arm. What it holds is drawn upright around the hand, and dips forward in a spell. */
function holding(pen: Pen, gait: Gait, y: number, sleeve: string, hand: string, draw: () => void): void {
  pen.at({ x: 15, y, turn: 0.08 * gait.stride - 0.45 * gait.reach }, () => {
    pen.limb('M0 0Q8 11 18 10', sleeve, 9);
    pen.at({ x: 23, y: 9, turn: 0.06 + gait.reach }, () => {
      draw();
      pen.ball(0, 0, 5.6, hand);
    });
  });
}

function freeArm(pen: Pen, gait: Gait, y: number, sleeve: string, hand: string): void {
  pen.at({ x: -15, y, turn: 0.55 - 0.35 * gait.stride + 1.3 * gait.reach }, () => {
    pen.limb('M0 0V16', sleeve, 9);
    pen.ball(0, 21, 5.6, hand);
  });
}

export function devil(pen: Pen, gait: Gait): void {
  const behind = gait.view === 'back';
  const tail = () =>
    pen.at({ x: behind ? 0 : -13, y: -27, turn: 0.18 * Math.sin(gait.time * 7) }, () => {
      pen.limb('M0 0C-20 12-34 2-29-12Q-26-20-31-27', C.imp, 3.6);
      pen.shape('M-38-38Q-26-35-22-28Q-27-23-30-25Q-32-21-38-22Q-40-30-38-38Z', C.wine);
    });
  if (!behind) tail();
  legs(pen, gait, () => {
    pen.limb('M0 0V16', C.imp, 7);
    pen.shape('M-6 24V16H6Q11 19 11 24Z', C.ink);
  });
  freeArm(pen, gait, -52, C.imp, C.imp);
  holding(pen, gait, -52, C.imp, C.imp, () => {
    pen.limb('M0 38V-42', C.brown, 3);
    pen.limb('M-10-60Q-12-42 0-42T10-60M0-42V-65', C.gold, 3);
  });
  pen.shape(
    'M-14-62H14Q23-42 22-22L16-25 12-18 6-23 0-16-6-23-12-18-16-25-22-22Q-23-42-14-62Z',
    C.soot,
    () => {
      pen.line('M-14-45l2 4 2-4M11-47l2 4 2-4', '#8a7494', 1.8);
      facing(pen, gait, () => pen.dot(-1, -48, 7, C.imp, 12));
      for (let link = -3; link <= 3; link++) {
        pen.at({ x: 7 * link, y: -31 - 0.4 * link * link }, () =>
          pen.line('M-3 0a3 2.3 0 1 0 6 0a3 2.3 0 1 0-6 0', C.frost, 1.8),
        );
      }
    },
  );
  if (behind) tail();
  pen.at({ y: -80, turn: 0.04 * gait.stride }, () => {
    pen.pair(() => {
      pen.shape('M22-5L38-11Q36 6 23 9Z', C.imp);
      pen.shape('M9-21Q19-28 18-43Q34-30 22-13Z', C.cream, () => pen.line('M13-27L26-22', C.hemp, 2));
    });
    pen.ball(0, 0, 26, behind ? C.soot : C.imp, 23.5);
    pen.shape('M-19-16Q-14-25-8-24L-7-32 0-26 6-34 8-24Q15-24 19-16Q8-17 3-9Q-5-18-19-16Z', C.soot);
    facing(pen, gait, () => {
      pen.pair(() => {
        pen.ball(9, -1, 6, C.white, 6.6);
        pen.dot(16, 9, 4, C.blush, 2.6);
      });
      for (const x of [-9, 9]) {
        pen.dot(x + (gait.view === 'side' ? 2 : 0), -0.5, 3, C.ink, 3.7);
        pen.dot(x + 2, -2, 1.1, C.white);
      }
      pen.shape('M-10 9Q0 12 10 8Q8 19 0 19T-10 9Z', C.ink);
      pen.wash('M-7 10L-3 11-5 15Z', C.white);
      pen.shape('M-2 16Q3 13 7 15Q9 25 3 25Q-2 25-2 16Z', C.blush);
    });
  });
}

function wings(pen: Pen, { time }: Gait): void {
  pen.pair(() =>
    pen.at({ x: 8, y: -52, turn: 0.17 * Math.sin(time * 9) }, () =>
      pen.shape(
        'M0-4C10-28 30-40 48-42Q54-30 44-22Q52-14 39-7Q42 3 28 4Q26 14 14 10Q4 12 0-4Z',
        C.sky,
        () => {
          pen.wash('M0-4C10-28 30-40 48-42Q46-30 35-25Q38-16 27-13Q28-4 17-4Q12 4 0-4Z', C.white);
        },
      ),
    ),
  );
}

export function angel(pen: Pen, gait: Gait): void {
  const behind = gait.view === 'back';
  pen.at({ y: -8 + 3 * Math.sin(gait.time * 4) }, () => {
    if (!behind) wings(pen, gait);
    legs(pen, { ...gait, stride: 0.4 * gait.stride }, () => pen.ball(1, 19, 6, C.skin, 4.5));
    freeArm(pen, gait, -50, C.white, C.skin);
    holding(pen, gait, -50, C.white, C.skin, () => {
      pen.limb('M0 8V-30', C.amber, 2);
      pen.at({ y: -37, size: 1.15 }, () => pen.shape(STAR, C.gold));
    });
    pen.shape('M-11-62H11Q20-36 28-13Q20-4 12-9Q0-1-12-9Q-20-4-28-13Q-20-36-11-62Z', C.white, () => {
      pen.wash('M-11-62Q-12-30-12-4H-30Z', C.frost);
      pen.line('M-28-15Q-20-6-12-11Q0-3 12-11Q20-6 28-15', C.gold, 6);
      pen.line('M-20-41Q0-36 20-41', C.gold, 4);
      facing(pen, gait, () => pen.at({ y: -24, size: 0.5 }, () => pen.wash(STAR, C.sky)));
    });
    if (behind) wings(pen, gait);
    pen.at({ y: -78 }, () => {
      pen.cloud(
        [
          [-22, 14, 8],
          [22, 14, 8],
          [-24, 2, 8],
          [24, 2, 8],
          [-19, -11, 9],
          [19, -11, 9],
          [-8, -18, 9],
          [8, -18, 9],
          [0, 2, 21],
        ],
        C.gold,
      );
      if (behind) pen.line('M-14-4q3 7 9 3M6-10q3 7 9 3M0 10q3 7 9 3', C.amber, 2.2);
      facing(pen, gait, () =>
        pen.at({ x: gait.view === 'side' ? -2 : 0 }, () => {
          pen.shape('M-21-1Q-14-1-12-9Q-4-4 1-12Q6-4 13-9Q15-1 21-1C24 28-24 28-21-1Z', C.skin);
          pen.at({ x: gait.view === 'side' ? 1.5 : 0, y: 3.5, size: 0.95 }, () =>
            face(pen, gait.reach > 0.3),
          );
        }),
      );
      pen.line('M-17-38a17 5 0 1 0 34 0a17 5 0 1 0-34 0', C.amber, 6);
      pen.line('M-17-38a17 5 0 1 0 34 0a17 5 0 1 0-34 0', C.glow, 3);
    });
  });
}

function crozier(pen: Pen): void {
  pen.limb('M0 50V-58C0-66-6-68-6-79C-6-97 22-98 22-80C22-68 6-68 6-78Q7-84 13-81', C.gold, 3.8);
  pen.ball(0, -54, 4.8, C.red, 3.8);
}

function mitre(pen: Pen, gait: Gait): void {
  if (gait.view === 'back')
    pen.pair(() => pen.shape('M3-14H10L13 26H5Z', C.red, () => pen.line('M3 23H15', C.gold, 5)));
  pen.shape('M-16-14C-30-34-18-52-6-63L10-30Z', C.wine);
  pen.shape('M-20-12C-29-36-14-54 1-66C16-54 29-36 20-12Q0-18-20-12Z', C.red, () => {
    pen.line('M-20-12C-29-36-14-54 1-66C16-54 29-36 20-12', C.gold, 7);
    facing(pen, gait, () => pen.line('M-2-48V-26M-10-39H6', C.gold, 5));
  });
  pen.limb('M-19-13Q0-19 19-13', C.gold, 5);
}

export function mikolaj(pen: Pen, gait: Gait): void {
  const behind = gait.view === 'back';
  legs(pen, gait, () => pen.shape('M-7 24V12H5V16Q13 17 13 24Z', C.brown));
  freeArm(pen, gait, -58, C.red, C.white);
  holding(pen, gait, -60, C.red, C.white, () => crozier(pen));
  pen.shape('M-16-72H16Q28-42 31-10Q0-2-33-10Q-28-42-16-72Z', C.red, () => {
    pen.wash('M-16-72Q-20-40-20-4H-36Z', C.wine + '90');
    pen.line('M-33-11Q0-3 31-11', C.gold, 7);
    if (behind) pen.line('M0-50V-20M-10-39H10', C.gold, 5);
    facing(pen, gait, () => {
      pen.wash('M-5-70H5L12 0H-12Z', C.white);
      pen.line('M-10-15q2.5 4 5 0q2.5 4 5 0q2.5 4 5 0q2.5 4 5 0', C.sky, 1.8);
      pen.pair(() => pen.line('M7-70L14-4', C.gold, 5.5));
    });
  });
  pen.at({ y: -88, turn: 0.025 * gait.stride }, () => {
    pen.cloud(
      [
        [-21, -3, 6.5],
        [21, -3, 6.5],
        [-21, 8, 7],
        [21, 8, 7],
        [-10, 13, 9],
        [10, 13, 9],
        [0, 0, 18],
      ],
      C.white,
    );
    facing(pen, gait, () => {
      pen.at({ x: gait.view === 'side' ? -1.5 : 0 }, () => {
        pen.cloud(
          [
            [-16, 17, 8],
            [16, 17, 8],
            [-11, 28, 8],
            [11, 28, 8],
            [0, 37, 8],
            [0, 20, 14],
          ],
          C.white,
        );
        pen.wash('M-19-14H19Q23 8 12 12H-12Q-23 8-19-14Z', C.skin);
        pen.line('M-8 28q1 5 4 6M8 28q-1 5-4 6', C.frost, 2.4);
      });
      pen.at({ y: -3, size: 0.92 }, () => eyes(pen, gait.reach > 0.3));
      pen.dot(0, 15, 4.6, C.wine, 4.4);
      pen.pair(() => pen.shape('M0 7Q8 4 12 9Q15 11 19 8Q17 18 7 15Q2 14 0 11Z', C.white));
      pen.dot(0, 5, 4.6, C.blush, 3.8);
    });
    mitre(pen, gait);
  });
}
