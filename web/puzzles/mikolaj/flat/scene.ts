// Everything in the flat scene that moves.
import { effectAt, type Setting, walkerPose } from '../poses';
import type { Thing } from '../show';
import { drawThing, drawWalker } from './cast';
import { type Crowd, thingsIn } from './crowd';
import { drawEffect, drawFootprints, drawGlow, drawSnowfall, drawSpotlight, drawWalk } from './effects';
import type { Frame } from './frame';
import { Pen } from './pen';

const MOST_ANIMATED = 80;
/** CSS pixels a field. Further out, the walker is drawn larger than life so that it can be found. */
const SMALLEST_WALKER = 20;

/** `context` is already measured in fields. */
export function drawScene(
  context: CanvasRenderingContext2D,
  frame: Frame,
  setting: Setting,
  crowd: Crowd,
): void {
  const { show, position, time } = setting;
  const [pen, walker] = [new Pen(context), walkerPose(show, setting)];
  const enlarged = Math.max(1, SMALLEST_WALKER / frame.scale);
  // From afar the spells come so fast that their sparks would only flicker.
  const effect = enlarged < 2 ? effectAt(show, setting) : null;
  if (setting.showsWalk) drawWalk(pen, frame, show, position, walker);
  drawFootprints(pen, show, position);
  if (effect) drawGlow(pen, effect, enlarged);

  let things = thingsIn(show, frame);
  if (things.length > MOST_ANIMATED) {
    crowd.draw(context, frame, show, position);
    things = [];
    if (walker) drawSpotlight(pen, walker, enlarged);
  }
  const behind = (thing: Thing) => !walker || thing.y < walker.y - 0.5;
  for (const thing of things) if (behind(thing)) drawThing(pen, thing, setting, walker);
  if (walker) drawWalker(pen, walker, time, enlarged);
  for (const thing of things) if (!behind(thing)) drawThing(pen, thing, setting, walker);
  if (effect) drawEffect(pen, effect, enlarged);
  drawSnowfall(pen, frame, time);
}
