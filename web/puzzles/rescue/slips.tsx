// A pasted answer's faults, each of which can be put on the board.
import { useLayoutEffect } from 'preact/hooks';
import type { Solved } from '../../state/solved';
import { useQuery } from '../../ui/queries';
import type { Workspace } from '../../state/workspace';
import type { Camera } from '../../board/camera';
import { cellAt } from '../../board/surface';
import { Button } from '../../ui/Button';
import type { Calls } from './model';
import type { Selection } from './selection';

/** CSS pixels a cell at which a single move and its costs can be read. */
const CLOSE_UP = 28;

export function useSlips(
  workspace: Workspace,
  solved: Solved<Calls>,
  { level, agent, choose }: Selection,
  camera: Camera,
) {
  const output = workspace.checkedAnswer.value;
  const slips = useQuery(solved, output === null ? null : 'slips', { output: output! });
  const slip = slips?.find((slip) => slip.level === level.level && slip.agent === agent);
  useLayoutEffect(() => {
    if (slips?.[0] && !slip) choose(slips[0].level, slips[0].agent);
  }, [slips]);

  function jump(move: number) {
    workspace.playback.seek(move);
    camera.reveal(cellAt(slip!.path[move]!, level.width), CLOSE_UP);
    document.querySelector('.stage')?.scrollIntoView({ block: 'nearest' });
  }

  const findings = (sentences: string[]) =>
    sentences.map((sentence) => {
      const about = slips?.find(({ finding }) => finding === sentence);
      return (
        <div key={sentence} class={`slip ${about && about === slip ? 'shown' : ''}`}>
          <p>{sentence}</p>
          {about && about !== slip && (
            <Button onClick={() => choose(about.level, about.agent)}>Show on the board</Button>
          )}
          {about && about === slip && (
            <div class="row">
              <span class="legend yours">Yours</span>
              <span class="legend grow">A fastest</span>
              {slip.move !== null && (
                <Button onClick={() => jump(slip.move!)}>Go to move {slip.move + 1}</Button>
              )}
            </div>
          )}
        </div>
      );
    });
  return { slip, findings };
}
