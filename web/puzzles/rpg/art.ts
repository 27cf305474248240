// The dungeon's art, as SVG paths in a box of 100 × 100. The board and the panels both draw from it.
export interface Shape {
  path: string;
  fill: string;
  outlined: boolean;
}

export const OUTLINE = { colour: '#211c2b', width: 3.5 };

const solid = (path: string, fill: string): Shape => ({ path, fill, outlined: true });
const tint = (path: string, fill: string): Shape => ({ path, fill, outlined: false });
const line = (path: string) => solid(path, 'none');
const oval = (x: number, y: number, across: number, down = across) =>
  `M${x - across} ${y}a${across} ${down} 0 1 0 ${2 * across} 0a${across} ${down} 0 1 0 ${-2 * across} 0z`;
const box = (x: number, y: number, width: number, height: number) =>
  `M${x} ${y}h${width}v${height}h${-width}z`;

const [STEEL, DARK_STEEL, GOLD, IVORY] = ['#dbe3ec', '#98a6b8', '#f6c343', '#fff6e0'];
const shadow = (across: number) => tint(oval(50, 87, across, 6), 'rgb(0 0 0 / 0.2)');
const spike = (x: number, y: number) => [
  solid(`M${x - 9} ${y}l9-30 9 30q-9 5-18 0z`, STEEL),
  tint(`M${x} ${y - 24}l7 23q-3 2-7 2z`, DARK_STEEL),
];

export const ART = {
  hero: [
    shadow(26),
    solid(box(37, 74, 11, 13) + box(53, 74, 11, 13), '#5b4636'),
    solid('M36 50h29l4 27H32z', '#2f6fe0'),
    tint(box(35, 66, 31, 5), GOLD),
    solid('M76 58V22l5-9 5 9v36z', STEEL),
    solid(box(71, 57, 20, 6), GOLD),
    solid(oval(79, 68, 6), '#f7cfa6'),
    solid('M50 17C47 5 33 2 24 13c8-1 12 3 14 10z', '#e5484d'),
    solid('M31 50V35a19 19 0 0 1 38 0v15q-19 8-38 0z', STEEL),
    solid('M39 33h26v11q-13 8-26 0z', '#f7cfa6'),
    tint(oval(48, 39.5, 2.2, 3) + oval(58, 39.5, 2.2, 3), OUTLINE.colour),
    solid('M13 52h27v14q0 12-13.5 18Q13 78 13 66z', '#2f6fe0'),
    tint(box(24, 56, 5, 22) + box(17, 62, 19, 5), IVORY),
  ],
  monster: [
    shadow(36),
    solid(
      'M14 78c0-26 12-42 28-48q4-9 13-12-1 7 3 12c17 6 28 22 28 48q0 9-12 8-6-3-12 0t-12 0-12 0-12 0q-12 1-12-8z',
      '#63c45b',
    ),
    tint('M23 60q3-15 16-22 3 2 0 5-8 6-11 17-3 3-5 0z', '#b9eeaa'),
    solid(oval(39, 57, 8) + oval(63, 57, 8), '#ffffff'),
    tint(oval(40, 58, 3.5) + oval(62, 58, 3.5), OUTLINE.colour),
    line('M31 45l15 6M71 45l-15 6M39 72q12 4 24 0'),
    tint('M42 74l3 7 3-6zM54 75l3 6 3-7z', '#ffffff'),
  ],
  boss: [
    shadow(40),
    solid('M27 60L5 46q-2 18 3 32l7-6 5 10 9-4zM73 60l22-14q2 18-3 32l-7-6-5 10-9-4z', '#6d2a5c'),
    solid('M25 42Q6 34 12 10q6 15 22 19zM75 42q19-8 13-32-6 15-22 19z', IVORY),
    solid('M21 54c0-18 12-28 29-28s29 10 29 28c0 22-10 34-29 34S21 76 21 54z', '#d93a3f'),
    solid('M35 31l-3-21 10 8 8-13 8 13 10-8-3 21z', GOLD),
    solid('M29 46l16 7q-3 7-10 5t-6-12zM71 46l-16 7q3 7 10 5t6-12z', '#ffe680'),
    solid('M33 68q17 5 34 0-3 13-17 13T33 68z', '#40151f'),
    tint('M37 70l4 8 4-7zM55 71l4 7 4-8z', '#ffffff'),
  ],
  box: [
    shadow(35),
    solid(box(19, 52, 62, 33), '#a8652f'),
    solid('M19 52V42q0-16 16-16h30q16 0 16 16v10z', '#c9833f'),
    tint('M28 29l7-2v57h-7zM72 29l-7-2v57h7z', GOLD),
    line('M19 85V42q0-16 16-16h30q16 0 16 16v43zM19 52h62'),
    solid('M43 45h14v13l-7 6-7-6z', GOLD),
    tint(oval(50, 54, 2.2, 3.2), OUTLINE.colour),
  ],
  trap: [
    solid('M16 30h68q5 0 5 5v48q0 5-5 5H16q-5 0-5-5V35q0-5 5-5z', '#86504a'),
    ...[28, 50, 72].flatMap((x) => spike(x, 47)),
    ...[39, 61].flatMap((x) => spike(x, 77)),
  ],
  grave: [
    shadow(32),
    solid('M27 82V40a23 23 0 0 1 46 0v42z', '#b8c1cc'),
    tint(box(47, 33, 6, 34) + box(37, 43, 26, 6), '#5d6877'),
    solid(box(20, 78, 60, 9), DARK_STEEL),
  ],
  wall: [
    tint(box(0, 0, 100, 100), '#454c5c'),
    tint(box(2, 2, 46, 30) + box(52, 68, 46, 30) + box(0, 35, 23, 30) + box(77, 35, 23, 30), '#6f798d'),
    tint(box(52, 2, 46, 30) + box(2, 68, 46, 30) + box(27, 35, 46, 30), '#7a8599'),
    tint(
      [box(2, 2, 46, 4), box(52, 2, 46, 4), box(27, 35, 46, 4), box(2, 68, 46, 4), box(52, 68, 46, 4)].join(
        '',
      ) +
        box(0, 35, 23, 4) +
        box(77, 35, 23, 4),
      'rgb(255 255 255 / 0.14)',
    ),
  ],
} satisfies Record<string, Shape[]>;

export type Figure = keyof typeof ART;

/** What each map symbol is drawn as. `speck` is its colour when a cell is too small for art. */
export const TILES: Record<string, { figure: Figure; name: string; speck: [number, number, number] }> = {
  '#': { figure: 'wall', name: 'Wall', speck: [122, 133, 153] },
  B: { figure: 'box', name: 'Box', speck: [222, 178, 110] },
  '^': { figure: 'trap', name: 'Trap', speck: [186, 128, 120] },
  '&': { figure: 'monster', name: 'Monster', speck: [139, 192, 128] },
  M: { figure: 'boss', name: 'Boss', speck: [217, 58, 63] },
};
