// The devil, the angel and Mikołaj: a body and the parts that move.
import { COLOURS as C } from '../colours';
import { TURN } from '../motion';
import { eyes, head } from './children';
import type { Build, Clay, Point } from './clay';

interface Design {
  body: Build;
  shoulder: number;
  sleeve: string;
  hand: string;
  /** Stands upright in the hand. */
  staff: Build;
  foot: Build;
  /** Points along +x from the middle of the back. */
  wing?: Build;
  tail?: Build;
}

const devil: Design = {
  shoulder: 54,
  sleeve: C.imp,
  hand: C.imp,
  body(clay) {
    clay.turned(
      [
        [0, 22],
        [19, 22],
        [20, 36],
        [16, 54],
        [9, 62],
      ],
      C.soot,
    );
    for (let tuft = 0; tuft < 11; tuft++) {
      clay.at({ turn: [0, (TURN * tuft) / 11, 0] }, () => {
        clay.rod(
          [
            [0, 28, 14],
            [0, 14, 20],
          ],
          6,
          C.soot,
          0.3,
        );
        clay.plain(() =>
          clay.at({ at: [0, 35, 20.5], turn: [TURN / 4, 0, 0], size: [1.3, 1, 0.8] }, () =>
            clay.ring(0, 4, 1.2, C.frost),
          ),
        );
      });
    }
    clay.at({ at: [0, 80, 0], turn: [-0.12, 0, 0] }, () => {
      clay.ball([0, 0, 0], [25, 23, 23], C.imp);
      clay.ball([0, 4, -6], [24, 22, 21], C.soot);
      for (const x of [-7, 0, 7])
        clay.rod(
          [
            [x, 17, 7],
            [1.5 * x, 33 - Math.abs(x) / 2, 12],
          ],
          6,
          C.soot,
          0.3,
        );
      clay.pair((side) => {
        clay.rod(
          [
            [14 * side, 14, 4],
            [24 * side, 26, 5],
            [20 * side, 43, 6],
          ],
          6.5,
          C.cream,
          0.4,
        );
        clay.rod(
          [
            [20 * side, -1, 0],
            [39 * side, 7, -2],
          ],
          7,
          C.imp,
          0.4,
        );
        clay.ball([9 * side, 3, 19], [6, 7, 4], C.white);
        clay.plain(() => clay.ball([8.5 * side, 2.5, 22.4], [3, 3.8, 1.5], C.ink));
      });
      clay.plain(() => {
        clay.ball([0, -4, 22.5], 3.4, C.wine);
        clay.rod(
          [
            [-11, -8, 19],
            [0, -12, 19.8],
            [11, -8, 19],
          ],
          1.7,
          C.ink,
        );
        clay.rod(
          [
            [-6, -11, 20.5],
            [-6, -16, 19.5],
          ],
          2.2,
          C.white,
          0.3,
        );
      });
      clay.ball([3, -16, 20], [4.2, 6, 2], C.blush);
    });
  },
  staff(clay) {
    clay.rod(
      [
        [0, -36, 0],
        [0, 46, 0],
      ],
      2,
      C.brown,
    );
    clay.rod(
      [
        [0, 44, 0],
        [0, 72, 0],
      ],
      2.4,
      C.gold,
      0.8,
    );
    clay.pair((side) =>
      clay.rod(
        [
          [0, 46, 0],
          [9 * side, 51, 0],
          [11 * side, 67, 0],
        ],
        2.4,
        C.gold,
        0.8,
      ),
    );
  },
  foot(clay) {
    clay.rod(
      [
        [0, 0, 0],
        [0, -18, 0],
      ],
      4.4,
      C.imp,
    );
    clay.ball([0, -19, 2], [6, 5, 8], C.ink);
  },
  tail(clay) {
    clay.rod(
      [
        [0, 0, 0],
        [0, -6, -16],
        [0, 4, -29],
        [0, 22, -30],
      ],
      2.6,
      C.imp,
    );
    clay.rod(
      [
        [0, 19, -30],
        [0, 36, -35],
      ],
      7,
      C.wine,
      0.3,
    );
    clay.ball([0, 19, -30], [7, 3, 7], C.wine);
  },
};

const angel: Design = {
  shoulder: 54,
  sleeve: C.white,
  hand: C.skin,
  body(clay) {
    clay.turned(
      [
        [0, 11],
        [26, 11],
        [21, 28],
        [14, 50],
        [8, 62],
      ],
      C.white,
    );
    clay.ring(12, 25, 2.8, C.gold);
    clay.ring(42, 16.5, 2.2, C.gold);
    clay.at({ at: [0, 80, 0], turn: [-0.15, 0, 0] }, () => {
      head(clay);
      clay.ball([0, 3, -5], [22, 21, 21], C.gold);
      for (let curl = -4; curl <= 4; curl++) {
        const [x, y] = [Math.sin(0.53 * curl), Math.cos(0.53 * curl)];
        clay.ball([21 * x, 18 * y, 4 + 6 * y], 7.5, C.gold);
        if (curl % 2 === 0) clay.ball([16 * x, 14 * y - 2, -17], 9, C.gold);
      }
      clay.at({ at: [0, 38, -2], turn: [0.2, 0, 0] }, () => clay.ring(0, 16, 2.4, C.glow));
    });
  },
  staff(clay) {
    clay.rod(
      [
        [0, -8, 0],
        [0, 34, 0],
      ],
      1.5,
      C.amber,
    );
    clay.star([0, 40, 0], 12, C.gold);
  },
  foot: (clay) => clay.ball([0, -19, 3], [5, 4.5, 7], C.skin),
  wing(clay) {
    [54, 47, 39, 30].forEach((length, feather) =>
      clay.at({ at: [0, 0, -feather], turn: [0, 0, 0.7 - 0.36 * feather] }, () =>
        clay.ball([length / 2 + 3, 0, 0], [length / 2, 9, 3], feather % 2 ? C.sky : C.white),
      ),
    );
  },
};

const MITRE = [
  [-18, 0],
  [18, 0],
  [23, 16],
  [20, 29],
  [11, 42],
  [0, 52],
  [-11, 42],
  [-20, 29],
  [-23, 16],
] as const;

function cross(clay: Clay, [x, y, z]: Point) {
  clay.plain(() => {
    clay.box([x, y, z], [5, 25, 3], C.gold, 0);
    clay.box([x, y + 3, z], [17, 5, 3], C.gold, 0);
  });
}

const mikolaj: Design = {
  shoulder: 62,
  sleeve: C.red,
  hand: C.white,
  body(clay) {
    clay.turned(
      [
        [0, 8],
        [30, 8],
        [27, 30],
        [20, 58],
        [11, 73],
      ],
      C.red,
    );
    clay.ring(9, 29, 3, C.gold);
    clay.plain(() =>
      clay.at({ at: [0, 34, 24], turn: [-0.2, 0, 0] }, () => clay.box([0, 0, 0], [17, 48, 4], C.white, 0)),
    );
    clay.pair((side) =>
      clay.rod(
        [
          [8 * side, 64, 15],
          [10 * side, 34, 25],
          [12 * side, 10, 28],
        ],
        3,
        C.gold,
      ),
    );
    clay.at({ at: [0, 38, -25], turn: [0.24, 0, 0] }, () => cross(clay, [0, 0, 0]));
    clay.at({ at: [0, 88, 0], turn: [-0.12, 0, 0] }, () => {
      clay.ball([0, 0, 0], 21, C.skin);
      clay.at({ at: [0, 2, 0] }, () => eyes(clay));
      clay.ball([0, -2, -6], [22, 19, 18], C.white);
      clay.ball([0, -22, 13], [15, 15, 11], C.white);
      clay.ball([0, -36, 19], [8, 9, 6], C.white);
      clay.pair((side) => {
        clay.ball([19 * side, -6, 4], 7, C.white);
        clay.ball([14 * side, -17, 10], 9, C.white);
        clay.at({ at: [7 * side, -9, 21], turn: [0, 0.3 * side, -0.2 * side] }, () =>
          clay.ball([0, 0, 0], [8.5, 4, 4], C.white),
        );
      });
      clay.plain(() => {
        clay.ball([0, -3.5, 22], 4.2, C.blush);
        clay.ball([0, -14, 22], [3.6, 3, 2], C.wine);
      });
      clay.at({ at: [0, 12, -1], turn: [-0.1, 0, 0] }, () => {
        clay.ring(0, 18, 3.6, C.gold);
        clay.turned(
          [
            [18, 0],
            [17, 14],
            [9, 30],
            [0, 34],
          ],
          C.wine,
        );
        clay.pair((side) => {
          clay.rod(
            [
              [6 * side, 0, -20],
              [7 * side, -16, -25],
              [8 * side, -32, -22],
            ],
            3,
            C.red,
          );
          clay.at({ at: [0, 0, 17 * side], turn: [-0.17 * side, 0, 0] }, () => {
            clay.slab(MITRE, 3, C.red);
            for (const half of [MITRE.slice(1, 6), [...MITRE.slice(5), MITRE[0]]]) {
              clay.rod(
                half.map(([x, y]) => [x, y, 0]),
                2.4,
                C.gold,
              );
            }
            cross(clay, [0, 24, 1.5 * side]);
          });
        });
      });
    });
  },
  staff(clay) {
    const curl = Array.from({ length: 11 }, (_, index): Point => {
      const [angle, radius] = [0.8 * index, 15 - 1.05 * index];
      return [radius * Math.cos(angle) - 12, 84 + radius * Math.sin(angle), 0];
    });
    clay.rod(
      [
        [0, -46, 0],
        [0, 62, 0],
      ],
      2.3,
      C.gold,
    );
    clay.rod([[0, 62, 0], [1, 72, 0], ...curl], 2.8, C.gold);
    clay.ball([0, 62, 0], 4.8, C.red);
  },
  foot: (clay) => clay.ball([0, -19, 12], [7, 5.5, 13], C.brown),
};

export const DESIGNS = { devil, angel, mikolaj };
