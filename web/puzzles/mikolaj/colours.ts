/** One paintbox for the flat scene and the 3D one. */
export const COLOURS = {
  ink: '#3a2a4d',
  white: '#ffffff',
  frost: '#dbe7fa',
  skin: '#ffd9b8',
  blush: '#ff9d94',
  gold: '#ffc93c',
  amber: '#ef9b24',
  glow: '#ffe9a3',
  red: '#dd3444',
  wine: '#a8233c',
  imp: '#f2594b',
  soot: '#54405c',
  blue: '#3586e0',
  navy: '#2b4a8b',
  sky: '#b5dcff',
  pink: '#f2609e',
  plum: '#b93b7c',
  violet: '#7b56d6',
  grape: '#573aa8',
  green: '#35b273',
  pine: '#24796b',
  teal: '#22b8c2',
  orange: '#ff8a3c',
  brown: '#8a5433',
  hemp: '#d2a267',
  straw: '#b07f48',
  cream: '#fff3d9',
} as const;

type Wrapping = [paper: string, ribbon: string];
export const WRAPPINGS: [Wrapping, ...Wrapping[]] = [
  [COLOURS.red, COLOURS.gold],
  [COLOURS.green, COLOURS.red],
  [COLOURS.gold, COLOURS.violet],
  [COLOURS.teal, COLOURS.white],
];

/** Each walker's magic, and the line of its walk. */
export const MAGIC = { devil: '#e8502e', angel: '#2f8fe6', mikolaj: '#c4283f' } as const;

/** The light theme is a winter afternoon, the dark one the night that follows. */
export const WEATHERS = {
  day: {
    zenith: '#6ea8ee',
    sky: '#b4d4fa',
    horizon: '#ffe3d0',
    peaks: '#a9b9ea',
    caps: '#f6f4ff',
    hills: '#dde6fb',
    forest: '#86aecb',
    snow: '#eaf1fd',
    drift: '#d3dff6',
    board: '#ffffff',
    check: '#eef4fe',
  },
  night: {
    zenith: '#0d1238',
    sky: '#232a6b',
    horizon: '#6a5aa8',
    peaks: '#353d85',
    caps: '#8d98d6',
    hills: '#5865ab',
    forest: '#2b3f7c',
    snow: '#6e7fbf',
    drift: '#5c6cb0',
    board: '#a6b7e6',
    check: '#9baddf',
  },
} as const;

export type Weather = keyof typeof WEATHERS;

export const SPARKS = {
  devil: [COLOURS.orange, COLOURS.red, COLOURS.gold],
  angel: [COLOURS.gold, COLOURS.teal, COLOURS.amber],
  mikolaj: [COLOURS.gold, COLOURS.red, COLOURS.pink],
} as const;

export const SMOKE = { devil: '#8d7899', angel: COLOURS.white, mikolaj: COLOURS.glow };

export const WALLS = ['#f7d9a8', '#f3b3a2', '#bfe0d0', '#d9c6f0'] as const;
