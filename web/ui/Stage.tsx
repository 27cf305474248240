// The middle of the page: a toolbar, the board, and the playback bar.
import { useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { download } from './files';
import { reportFailure } from './queries';
import type { Workspace } from '../state/workspace';
import { Button, IconButton } from './Button';
import { picture } from './picture';
import { say } from './toast';

interface StageProps {
  workspace: Workspace;
  tools?: ComponentChildren;
  /** A `PlaybackBar`. */
  bar?: ComponentChildren;
  /** A `Board`, or anything else that fills the room and calls `usePicture`. */
  children: ComponentChildren;
}

export function Stage({ workspace, tools, bar, children }: StageProps) {
  const { outdated, stuck, solved, status } = workspace.solving;
  return (
    <section class={`stage ${outdated.value ? 'outdated' : ''}`} aria-label="Board">
      {tools && (
        <div class="stage-tools">
          {tools}
          <span class="stage-save">
            <IconButton
              icon="picture"
              label="Save as PNG"
              onClick={() => savePicture(workspace.puzzle.name)}
            />
            <SaveAnimation workspace={workspace} />
          </span>
        </div>
      )}
      <div class="stage-scene">
        {children}
        {stuck.value && solved.value && (
          <p class="stage-outdated">
            Out of date: {status.value === 'faulty' ? 'the input cannot be read' : 'solving has stopped'}.
          </p>
        )}
      </div>
      {bar}
    </section>
  );
}

function savePicture(name: string) {
  picture
    .take?.()
    .toBlob((png) => (png ? download(`${name}.png`, png, png.type) : say('The picture could not be made.')));
}

function SaveAnimation({ workspace: { playback, puzzle, solving } }: { workspace: Workspace }) {
  const done = useSignal<number | null>(null);
  const stop = useRef(new AbortController());
  useLayoutEffect(() => () => stop.current.abort(), []);

  async function record() {
    stop.current = new AbortController();
    done.value = 0;
    try {
      const signal = AbortSignal.any([stop.current.signal, (await solving.current()).lifetime]);
      const { recordGif } = await import('./animation');
      const gif = await recordGif({
        playback,
        picture: () => picture.take!(),
        onProgress: (part) => (done.value = part),
        signal,
      });
      if (gif) download(`${puzzle.name}.gif`, gif, 'image/gif');
    } finally {
      done.value = null;
    }
  }

  return done.value === null ? (
    <IconButton
      icon="film"
      label="Save as GIF"
      disabled={!playback.length.value || playback.blocked.value}
      onClick={() => void record().catch(reportFailure)}
    />
  ) : (
    <Button
      icon="stop"
      title="Stop recording"
      onClick={() => stop.current.abort()}
    >{`GIF ${Math.round(done.value * 100)}%`}</Button>
  );
}
