// How "Save as PNG" and "Save as GIF" get at whatever the stage is showing.
import { useLayoutEffect } from 'preact/hooks';

export const picture: { take: (() => HTMLCanvasElement) | null } = { take: null };

/** `take` draws the present moment at once, and returns the canvas. */
export function usePicture(take: () => HTMLCanvasElement) {
  useLayoutEffect(() => {
    picture.take = take;
    return () => void (picture.take === take && (picture.take = null));
  });
}
