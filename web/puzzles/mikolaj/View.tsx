import { useSignal } from '@preact/signals';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { Button, IconButton } from '../../ui/Button';
import { type Choice, Segments, Switch } from '../../ui/controls';
import { focusBoard } from '../../ui/keys';
import { PlaybackBar, type Tick } from '../../ui/PlaybackBar';
import { Results } from '../../ui/Results';
import { Stage } from '../../ui/Stage';
import type { ViewProps } from '../types';
import { Caption, Curtain } from './Caption';
import { MAGIC } from './colours';
import { Director } from './director';
import { useEditing } from './editing';
import { ScenicCamera } from './flat/camera';
import { FlatView } from './flat/FlatView';
import './mikolaj.css';
import { usePresses } from './presses';
import { Programme } from './Programme';
import { useScenes, type ViewName } from './scenes';
import { type Calls, Show } from './show';
import { SolidView } from './SolidView';

const VIEWS: Choice<ViewName>[] = [
  { value: 'flat', label: 'Flat' },
  { value: '3d', label: '3D' },
];

function ticksOf(show: Show): Tick[] {
  const spells = show.spells.map((step) => ({ at: step + 1, colour: MAGIC[show.event(step).walker] }));
  // In a crowd the spells would fill the slider, and "Next event" is of more use from act to act.
  const acts = show.acts.slice(1).map(({ start }) => ({ at: start }));
  return [...(show.children.length > 30 ? [] : spells), ...acts].sort((a, b) => a.at - b.at);
}

export default function View({ workspace, solved: { summary } }: ViewProps<Calls>) {
  const { playback } = workspace;
  // The same scene read again, as when Python has loaded, must not interrupt a walk.
  const show = useMemo(() => new Show(summary), [summary.fields, summary.width]);
  const scenes = useScenes(workspace);
  const director = useMemo(() => new Director(show, playback, scenes.walk), [show]);
  const editing = useEditing(workspace, show);
  const camera = useMemo(() => new ScenicCamera(), []);
  const ticks = useMemo(() => ticksOf(show), [show]);
  const presses = usePresses(editing.board || playback.blocked.value ? null : director.press);
  const theatre = useRef<HTMLDivElement>(null);
  const no3d = useSignal<string | null>(null);
  const solid = scenes.view === '3d' && !no3d.value && !editing.board;

  useLayoutEffect(() => director.run(), [director]);
  useLayoutEffect(() => void (workspace.onEdit = director.rewind), [director]);
  useLayoutEffect(() => playback.playing.subscribe((playing) => playing && editing.stop()), [playback]);

  function choose(view: ViewName) {
    no3d.value = null;
    if (view === '3d') editing.stop();
    scenes.choose(view, solid ? '3d' : 'flat');
  }

  async function toggleFullScreen() {
    await (document.fullscreenElement ? document.exitFullscreen() : theatre.current!.requestFullscreen());
    // Or the next Space would press this button again, and not start an act.
    focusBoard();
  }

  const tools = (
    <>
      <Segments label="View" choices={VIEWS} value={solid ? '3d' : 'flat'} onChange={choose} />
      <Button icon="dice" onClick={() => (scenes.another(), focusBoard())}>
        New scene
      </Button>
      {editing.button}
      <Switch on={scenes.walk.value} onChange={(on) => (scenes.walk.value = on)}>
        Show the walk
      </Switch>
      <IconButton icon="replay" label="Replay from the start" onClick={director.rewind} />
    </>
  );
  const rate = director.rate(solid || camera.zoomed.value);
  return (
    <>
      <Stage
        workspace={workspace}
        tools={tools}
        bar={<PlaybackBar playback={playback} length={show.length} ticks={ticks} rate={rate} keys={false} />}
      >
        <div ref={theatre} class="theatre">
          {scenes.view === '3d' && no3d.value && (
            <p class="note" role="status">
              {no3d.value} Here is the flat view.
            </p>
          )}
          <div class="theatre-scene" {...presses}>
            {solid ? (
              <SolidView director={director} onFailure={(reason) => (no3d.value = reason)} />
            ) : (
              <FlatView director={director} editing={editing} camera={camera} />
            )}
            <Curtain director={director} />
          </div>
          {editing.palette ?? (
            <Caption director={director}>
              {document.fullscreenEnabled && (
                <IconButton icon="fullScreen" label="Full screen" onClick={() => void toggleFullScreen()} />
              )}
            </Caption>
          )}
        </div>
      </Stage>
      <Results workspace={workspace}>
        <Programme director={director} seed={scenes.seed} />
      </Results>
    </>
  );
}
