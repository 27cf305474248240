import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Kind, Walker } from '../show';
import { CHILDREN, WALKERS } from './cast';
import { Pen } from './pen';

const PIXELS = 144;
/** The height of each figure in the art's own units, with a little air. */
const HEIGHTS = { boy: 114, girl: 114, wizard: 114, devil: 134, angel: 140, mikolaj: 164 };

/** A figure as a small picture beside its name. */
export function Portrait({ of }: { of: Kind | Walker }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const context = canvas.current!.getContext('2d')!;
    context.reset();
    const pen = new Pen(context);
    pen.at({ x: PIXELS / 2, y: PIXELS - 4, size: PIXELS / HEIGHTS[of] }, () => {
      if (of === 'boy' || of === 'girl' || of === 'wizard')
        CHILDREN[of](pen, { left: 0.4, right: 2, laughing: false });
      else WALKERS[of](pen, { view: 'front', stride: 0, reach: 0, time: 0 });
    });
  }, [of]);
  return <canvas ref={canvas} class="portrait" width={PIXELS} height={PIXELS} aria-hidden="true" />;
}
