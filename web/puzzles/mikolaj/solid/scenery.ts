// The village and the forest. What shines by itself is a second model, which the night does not darken.
import { COLOURS as C } from '../colours';
import { cycle, TURN } from '../motion';
import type { Build, Clay, Point } from './clay';

export interface Prop {
  solid: Build;
  shining?: Build;
}

const BOUGHS = [
  [22, 58],
  [66, 45],
  [106, 31],
] as const;

function firTree(clay: Clay) {
  clay.turned(
    [
      [10, 0],
      [8, 30],
    ],
    C.brown,
    6,
  );
  for (const [y, radius] of BOUGHS) {
    clay.turned(
      [
        [0, y],
        [radius, y],
        [0.55 * radius, y + 30],
        [0, y + 66],
      ],
      '#2c9179',
      9,
    );
    const from = y === BOUGHS[2][0] ? 24 : 20;
    clay.plain(() =>
      clay.turned(
        [
          [0.72 * radius + 3, y + from],
          [0.5 * radius + 3, y + 36],
          [0, y + 69],
        ],
        C.white,
        9,
      ),
    );
  }
}

export const fir: Prop = { solid: firTree };

export const christmasTree: Prop = {
  solid: firTree,
  shining(clay) {
    clay.star([0, 184, 0], 16, C.gold);
    BOUGHS.forEach(([y, radius], tier) => {
      for (let index = 0; index < 9 - 2 * tier; index++) {
        const angle = (TURN * index) / (9 - 2 * tier) + tier;
        const at: Point = [0.93 * radius * Math.sin(angle), y + 7, 0.93 * radius * Math.cos(angle)];
        clay.ball(at, 5.5, cycle([C.red, C.gold, C.pink, C.sky], index));
      }
    });
  },
};

function house(clay: Clay, walls: string, gable: string) {
  clay.box([0, 45, 0], [150, 100, 140], walls);
  clay.at({ at: [0, 95, 0] }, () =>
    clay.slab(
      [
        [-76, 0],
        [76, 0],
        [0, 70],
      ],
      142,
      gable,
    ),
  );
  clay.pair((side) =>
    clay.at({ at: [44 * side, 132, 0], turn: [0, 0, -0.745 * side] }, () =>
      clay.box([0, 0, 0], [136, 18, 168], C.white, 8),
    ),
  );
}

function door(clay: Clay, x: number, z: number, colour: string) {
  clay.at({ at: [x, 0, z] }, () =>
    clay.slab(
      [
        [-19, 0],
        [19, 0],
        [19, 48],
        [13, 61],
        [0, 66],
        [-13, 61],
        [-19, 48],
      ],
      6,
      colour,
    ),
  );
  clay.plain(() => clay.ball([x + 11, 30, z + 4], 3, C.gold));
}

function pane(clay: Clay, at: Point, turn = 0) {
  clay.at({ at, turn: [0, turn, 0] }, () => {
    clay.box([0, 0, 0], [32, 36, 4], '#ffdf7e');
    clay.plain(() => {
      clay.box([0, 0, 1], [3, 36, 4], C.brown, 0);
      clay.box([0, 0, 1], [32, 3, 4], C.brown, 0);
    });
  });
}

export const cottage = (walls: string): Prop => ({
  solid(clay) {
    house(clay, walls, '#a9694a');
    door(clay, 32, 70, C.wine);
    clay.box([42, 160, -15], [24, 56, 24], '#b5554d');
    clay.box([42, 190, -15], [31, 10, 31], C.white, 4);
  },
  shining(clay) {
    pane(clay, [-32, 52, 71]);
    pane(clay, [0, 52, -71], TURN / 2);
    clay.pair((side) => pane(clay, [76 * side, 52, 0], (side * TURN) / 4));
    clay.ball([0, 120, 71], [12, 12, 3], '#ffdf7e');
  },
});

export const church: Prop = {
  solid(clay) {
    clay.at({ at: [75, 0, -15], turn: [0, TURN / 4, 0], size: [0.85, 0.9, 1.1] }, () =>
      house(clay, C.cream, C.cream),
    );
    clay.box([-40, 95, 10], [84, 200, 84], C.cream);
    clay.box([-40, 198, 10], [98, 12, 98], C.white, 5);
    door(clay, -40, 52, C.brown);
    clay.ball([-40, 102, 52], [16, 16, 3], C.white);
    clay.plain(() =>
      clay.rod(
        [
          [-40, 113, 56],
          [-40, 102, 56],
          [-32, 102, 56],
        ],
        1.4,
        C.ink,
      ),
    );
    clay.at({ at: [-40, 202, 10] }, () => {
      clay.turned(
        [
          [28, 0],
          [43, 14],
          [46, 30],
          [37, 47],
          [16, 62],
          [5, 80],
          [0, 96],
        ],
        C.teal,
      );
      clay.plain(() =>
        clay.turned(
          [
            [41.5, 42],
            [38, 49],
            [17, 64],
            [6, 81],
            [0, 98],
          ],
          C.white,
        ),
      );
      clay.box([0, 110, 0], [5, 36, 5], C.gold, 0);
      clay.box([0, 115, 0], [22, 5, 5], C.gold, 0);
    });
  },
  shining(clay) {
    for (const at of [
      [-40, 156, 53],
      [45, 46, 50],
      [110, 46, 50],
    ] as const)
      pane(clay, at);
  },
};

export const snowman: Prop = {
  solid(clay) {
    for (const [y, radius] of [
      [24, 30],
      [62, 22],
      [93, 17],
    ] as const)
      clay.ball([0, y, 0], radius, C.white);
    clay.ring(80, 14, 4, C.green);
    clay.rod(
      [
        [0, 93, 14],
        [0, 92, 36],
      ],
      3.6,
      C.orange,
      0.4,
    );
    clay.at({ at: [0, 105, 0], turn: [0, 0, 0.15] }, () =>
      clay.turned(
        [
          [0, 0],
          [17, 0],
          [14, 3],
          [13, 19],
          [0, 19],
        ],
        C.red,
      ),
    );
    clay.pair((side) =>
      clay.rod(
        [
          [18 * side, 66, 0],
          [46 * side, 84, 4],
        ],
        1.8,
        C.brown,
      ),
    );
    clay.plain(() => {
      for (const at of [
        [-6, 98, 15],
        [6, 98, 15],
        [0, 68, 21],
        [0, 57, 21],
        [0, 34, 28],
      ] as const)
        clay.ball(at, 2.4, C.ink);
    });
  },
};

export const lantern: Prop = {
  solid(clay) {
    clay.turned(
      [
        [9, 0],
        [3, 12],
        [2.5, 118],
        [9, 122],
      ],
      C.soot,
      8,
    );
    clay.turned(
      [
        [0, 150],
        [20, 150],
        [12, 162],
        [0, 167],
      ],
      C.white,
      8,
    );
  },
  shining: (clay) =>
    clay.turned(
      [
        [0, 122],
        [9, 122],
        [14, 150],
      ],
      '#ffdf7e',
      6,
    ),
};

export const fence: Prop = {
  solid(clay) {
    clay.box([0, 20, -2], [104, 6, 3], C.straw, 0);
    for (const x of [-39, -13, 13, 39]) {
      clay.at({ at: [x, 0, 1] }, () =>
        clay.slab(
          [
            [-5, 0],
            [5, 0],
            [5, 32],
            [0, 39],
            [-5, 32],
          ],
          3,
          C.hemp,
        ),
      );
    }
  },
};
