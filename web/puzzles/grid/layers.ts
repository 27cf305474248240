// What Any grid adds to the board: its stops, and whoever walks the route.
import { badge, walker } from '../../board/markers';
import { pointAlong } from '../../board/routes';
import type { Layer } from '../../board/surface';
import type { Playback } from '../../state/playback';
import type { Route } from './model';

export const stopMarkers =
  (stops: number[]): Layer =>
  (surface) => {
    const { blue, orange, ink } = surface.palette;
    const [start, goal] = [stops[0]!, stops.at(-1)!];
    stops.slice(1, -1).forEach((cell, via) => {
      if (cell >= 0) badge(surface, cell, { text: String(via + 1), colour: ink, shape: 'round' });
    });
    if (goal >= 0 && goal !== start) badge(surface, goal, { text: 'G', colour: orange, shape: 'square' });
    if (start >= 0)
      badge(surface, start, { text: goal === start ? 'S G' : 'S', colour: blue, shape: 'square' });
  };

export const traveller =
  ({ path, passes }: Route, { at }: Playback): Layer =>
  (surface) => {
    if (!at.value) return;
    const leg = passes.filter((step) => step <= at.value).length;
    walker(surface, pointAlong(path, surface.width, at.value), surface.palette[leg % 2 ? 'orange' : 'blue']);
  };
