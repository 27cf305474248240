import { computed } from '@preact/signals';
import { dark } from '../ui/theme';

export type Rgb = readonly [number, number, number];

const LIGHT = {
  dark: false,
  background: '#eef2f2',
  paper: '#ffffff',
  ink: '#16252b',
  muted: '#53656b',
  gridLine: 'rgb(22 37 43 / 0.1)',
  edge: 'rgb(22 37 43 / 0.35)',
  accent: '#0f766e',
  /** To the prisoner, or the first leg. */
  blue: '#1d5fd6',
  /** To the exit, or the next leg. */
  orange: '#d9560b',
  /** The user's own route, and what is wrong with it. */
  wrong: '#b5179e',
  tie: '#ffcf33',
  tieEdge: '#8a6400',
  faint: 'rgb(40 70 90 / 0.28)',
  casing: '#ffffff',
  wall: [52, 66, 74] as Rgb,
  costs: [
    [250, 253, 251],
    [140, 199, 184],
  ] as [Rgb, Rgb],
  times: [
    [255, 252, 240],
    [190, 165, 230],
  ] as [Rgb, Rgb],
};

export type Palette = typeof LIGHT;

const DARK: Palette = {
  dark: true,
  background: '#0d1417',
  paper: '#162024',
  ink: '#e6eef0',
  muted: '#9db0b6',
  gridLine: 'rgb(230 238 240 / 0.08)',
  edge: 'rgb(230 238 240 / 0.3)',
  accent: '#4fd1c0',
  blue: '#6aa8ff',
  orange: '#ff9d4d',
  wrong: '#ff7ae0',
  tie: '#ffd54a',
  tieEdge: '#ffd54a',
  faint: 'rgb(215 230 240 / 0.26)',
  casing: '#0d1417',
  wall: [150, 163, 170],
  costs: [
    [21, 31, 35],
    [40, 100, 93],
  ],
  times: [
    [24, 28, 38],
    [98, 72, 152],
  ],
};

export const palette = computed(() => (dark.value ? DARK : LIGHT));
