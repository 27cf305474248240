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

/** Paper and ribbon. */
export const WRAPPINGS = [
  [COLOURS.red, COLOURS.gold],
  [COLOURS.green, COLOURS.red],
  [COLOURS.gold, COLOURS.violet],
  [COLOURS.teal, COLOURS.white],
] as const;
