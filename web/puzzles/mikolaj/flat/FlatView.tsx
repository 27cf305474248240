import { useLayoutEffect, useMemo } from 'preact/hooks';
import { Board } from '../../../board/Board';
import type { Camera } from '../../../board/camera';
import type { Layer } from '../../../board/surface';
import type { Director } from '../director';
import type { Editing } from '../editing';
import { whereabouts } from '../poses';
import { aboutField, aboutScene, WATCHING_KEYS } from '../words';
import { Crowd } from './crowd';
import { frameOf } from './frame';
import { paintLandscape } from './landscape';
import { drawScene } from './scene';
import { POINT_AT } from '../../../ui/touch';

interface FlatViewProps {
  director: Director;
  editing: Editing;
  camera: Camera;
}

export function FlatView({ director, editing, camera }: FlatViewProps) {
  const { show, playback, weather } = director;
  const crowd = useMemo(() => new Crowd(), []);
  const landscape = useMemo<Layer[]>(
    () => [(surface) => paintLandscape(surface.ctx, frameOf(surface), show, weather.value)],
    [director],
  );
  const scene: Layer = (surface) => drawScene(surface.ctx, frameOf(surface), director.setting(), crowd);
  useLayoutEffect(
    () =>
      playback.step.subscribe(
        (position) => position > 0 && camera.reveal(whereabouts(show, { position, time: 0 })),
      ),
    [director, camera],
  );
  return (
    <Board
      width={show.width}
      height={show.height}
      label={aboutScene(show)}
      axes={null}
      outlinesTaps={false}
      camera={camera}
      layers={landscape}
      moving={[scene, editing.preview]}
      describe={(cell) => aboutField(show, cell, playback.step.value)}
      {...(editing.board ?? {
        cursor: 'pointer',
        keys: WATCHING_KEYS,
        hint: show.isLarge
          ? 'Zoom in to go along with the walker.'
          : `${POINT_AT} a field to see what is there.`,
      })}
    />
  );
}
