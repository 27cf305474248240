// The children, their sack and their present. Arms are models of their own, so that they can wave.
import { COLOURS as C } from '../colours';
import { TURN } from '../motion';
import type { Kind } from '../show';
import type { Build, Clay } from './clay';

export const SHOULDER = { x: 13, y: 36 };

/** Around the middle of a head of radius 21. */
export function eyes(clay: Clay): void {
  clay.plain(() =>
    clay.pair((side) => {
      clay.ball([8 * side, 0, 18.8], [2.8, 3.8, 1.8], C.ink);
      clay.ball([8 * side + 0.8, 1.4, 20.3], 1, C.white);
      clay.at({ at: [13 * side, -5.5, 15], turn: [0.25, 0.7 * side, 0] }, () =>
        clay.ball([0, 0, 0], [4, 2.9, 1.3], C.blush),
      );
    }),
  );
}

export function head(clay: Clay): void {
  clay.ball([0, 0, 0], 21, C.skin);
  eyes(clay);
  clay.plain(() => {
    clay.ball([0, -3, 20.6], 2, '#ffc2a1');
    clay.rod(
      [
        [-4.6, -6.4, 19.5],
        [0, -9, 19.1],
        [4.6, -6.4, 19.5],
      ],
      1,
      C.wine,
    );
  });
}

function coat(clay: Clay, colour: string, hem: string, flare: number, boots: string) {
  clay.pair((side) => clay.ball([7.5 * side, 5, 3], [6, 6, 9], boots));
  clay.turned(
    [
      [0, 11],
      [flare, 11],
      [flare - 2, 22],
      [13, 36],
      [8, 44],
    ],
    colour,
  );
  clay.ring(12, flare - 1, 3, hem);
}

function boy(clay: Clay) {
  coat(clay, C.blue, C.navy, 17, C.brown);
  clay.ring(41, 11, 4.4, C.orange);
  clay.at({ at: [7, 30, 14.5], turn: [-0.2, 0.4, 0.1] }, () => clay.box([0, 0, 0], [7, 17, 3], C.orange, 0));
  clay.at({ at: [0, 61, 0], turn: [-0.15, 0, 0] }, () => {
    head(clay);
    clay.ball([0, 1, -4], [21.5, 19, 19], C.brown);
    clay.at({ turn: [-0.2, 0, 0] }, () => {
      clay.turned(
        [
          [20, 9],
          [19, 17],
          [14, 25],
          [7, 29],
          [0, 30],
        ],
        C.blue,
      );
      clay.ring(10, 19, 3.8, C.navy);
      clay.plain(() => clay.ring(20, 16.4, 1.5, C.white));
      clay.ball([0, 34, 0], 6.5, C.orange);
    });
  });
}

function girl(clay: Clay) {
  coat(clay, C.pink, C.white, 21, C.plum);
  clay.ring(41, 10, 4, C.white);
  clay.plain(() => clay.pair((side) => clay.ball([0, 27 + 4 * side, 16.8 - 1.7 * side], 1.8, C.white)));
  clay.at({ at: [0, 61, 0], turn: [-0.15, 0, 0] }, () => {
    head(clay);
    clay.ball([0, 3.5, -4], [23, 22, 21.5], C.gold);
    clay.pair((side) => {
      clay.at({ at: [9 * side, 12.5, 12], turn: [0, 0.4 * side, -0.55 * side] }, () =>
        clay.ball([0, 0, 0], [12, 6, 6], C.gold),
      );
      clay.ball([24 * side, -3, -4], 6, C.gold);
      clay.ball([28 * side, -10, -4], 5, C.gold);
      clay.ball([30 * side, -15, -4], 3.4, C.red);
      clay.ball([32 * side, -20, -4], [4, 5, 4], C.gold);
    });
    clay.at({ at: [7, 26, 2], turn: [0, 0, -0.3] }, () => {
      clay.pair((side) => clay.ball([8 * side, 1, 0], [7, 6, 3.5], C.red));
      clay.ball([0, 0, 1], 4.1, C.red);
    });
  });
}

function wizard(clay: Clay) {
  coat(clay, C.violet, C.gold, 21, C.amber);
  clay.plain(() => clay.at({ at: [0, 27, 17], turn: [-0.4, 0, 0] }, () => clay.star([0, 0, 0], 7, C.gold)));
  clay.at({ at: [0, 60, 0], turn: [-0.15, 0, 0] }, () => {
    head(clay);
    clay.ball([0, 1, -5], [21, 19, 18], C.orange);
    clay.pair((side) => clay.ball([19.5 * side, 4, 3], 5.5, C.orange));
    clay.at({ at: [0, 12, -3], turn: [-0.36, 0, 0.08] }, () => {
      clay.turned(
        [
          [0, -1],
          [28, -2],
          [30, 0],
          [27, 2],
          [15, 4],
        ],
        C.grape,
        20,
      );
      clay.rod(
        [
          [0, 2, 0],
          [0, 18, 0],
          [2, 33, 0],
          [11, 42, 0],
          [20, 38, 0],
        ],
        17,
        C.violet,
        1,
      );
      clay.ring(6, 15.5, 2.8, C.gold);
      clay.ball([22, 35, 0], 4.2, C.gold);
      clay.plain(() =>
        clay.at({ at: [0, 19, 12.4], turn: [-0.28, 0, 0] }, () => clay.star([0, 0, 0], 6, C.glow)),
      );
    });
  });
}

/** Hangs down from the shoulder. */
export function arm(clay: Clay, sleeve: string, hand: string): void {
  clay.ball([0, -10, 0], [5, 13, 5], sleeve);
  clay.ball([0, -24, 0], 6, hand);
}

export const CHILDREN: Record<Kind, Record<'body' | 'arm', Build>> = {
  boy: { body: boy, arm: (clay) => arm(clay, C.blue, C.orange) },
  girl: { body: girl, arm: (clay) => arm(clay, C.pink, C.white) },
  wizard: { body: wizard, arm: (clay) => arm(clay, C.violet, C.skin) },
};

export function sack(clay: Clay): void {
  clay.turned(
    [
      [0, 0],
      [25, 0],
      [32, 7],
      [33, 22],
      [30, 40],
      [22, 56],
      [9, 68],
      [0, 68],
    ],
    C.hemp,
  );
  for (let fold = 0; fold < 5; fold++) {
    clay.at({ at: [0, 66, 0], turn: [0, (TURN * fold) / 5, 0.45] }, () =>
      clay.ball([0, 12, 0], [6, 12, 8], C.hemp),
    );
  }
  clay.ring(68, 9.5, 3, C.cream);
  clay.rod(
    [
      [6, 68, 9],
      [14, 64, 14],
      [18, 56, 17],
    ],
    1.8,
    C.cream,
  );
  clay.plain(() => {
    clay.at({ at: [0, 43, 26], turn: [-0.4, 0, 0] }, () => {
      clay.ball([0, 0, 0], [17, 10, 5], C.ink);
      clay.pair((side) => {
        clay.ball([6.4 * side, 0, 4], [5.2, 5.8, 2.5], C.white);
        clay.ball([6 * side, 0, 6], [2.6, 3, 1.2], C.ink);
      });
    });
    clay.at({ turn: [0, -0.45, 0] }, () =>
      clay.at({ at: [0, 17, 32], turn: [0, 0, 0.25] }, () => clay.box([0, 0, 0], [14, 13, 3], C.green, 0)),
    );
  });
}

export function present(clay: Clay, paper: string, ribbon: string): void {
  clay.box([0, 17, 0], [40, 34, 40], paper);
  clay.box([0, 37, 0], [46, 11, 46], paper);
  for (const turn of [0, TURN / 4]) {
    clay.at({ turn: [0, turn, 0] }, () =>
      clay.plain(() => {
        clay.box([0, 17, 0], [9, 33, 41.5], ribbon, 0);
        clay.box([0, 37.3, 0], [9, 12, 47.5], ribbon, 0);
      }),
    );
  }
  clay.pair((side) =>
    clay.rod(
      [
        [0, 45, 0],
        [7 * side, 57, 0],
        [17 * side, 57, 0],
        [16 * side, 47, 0],
        [0, 45, 0],
      ],
      3.2,
      ribbon,
    ),
  );
  clay.ball([0, 47, 0], 5.4, ribbon);
}
