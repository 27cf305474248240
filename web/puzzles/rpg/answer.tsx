// A pasted output's faults: marked on the board, and listed with the turn on show.
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Solved } from '../../state/solved';
import { useQuery } from '../../ui/queries';
import type { Workspace } from '../../state/workspace';
import { badgeAt } from '../../board/markers';
import { cellAt, isNear, type Layer } from '../../board/surface';
import type { Calls, Differences } from './model';

export function useDifferences({ checkedAnswer, playback }: Workspace, solved: Solved<Calls>) {
  const output = checkedAnswer.value;
  const differences = useQuery(solved, output === null ? null : 'differences', { output: output! });
  // An output is about the final state, so a new one brings that up. A return to the tab keeps the turn.
  const compared = useRef<string | null>(null);
  useLayoutEffect(() => {
    if (!differences || (output === compared.current && playback.position.peek())) return;
    compared.current = output;
    playback.pause();
    playback.position.value = solved.summary.played.length;
  }, [differences]);
  return differences;
}

export const wrongCells =
  ({ cells }: Differences): Layer =>
  (surface) => {
    const { ctx, palette, px, scale } = surface;
    const [grown, radius] = [Math.max(0, 5 * px - 0.5), Math.min(13, scale * 0.22)];
    ctx.setLineDash([6 * px, 3 * px]);
    [ctx.strokeStyle, ctx.lineWidth] = [palette.wrong, 3 * px];
    const shown = cells
      .map(([cell, printed]) => ({ ...cellAt(cell, surface.width), printed }))
      .filter(({ x, y }) => isNear(surface, x, y, 1));
    for (const { x, y } of shown) ctx.strokeRect(x - grown, y - grown, 1 + 2 * grown, 1 + 2 * grown);
    if (radius < 5) return;
    for (const { x, y, printed } of shown)
      badgeAt(surface, x + 0.9, y + 0.1, { text: printed, colour: palette.wrong, shape: 'square', radius });
  };

export const Findings = ({ differences: { findings, cells } }: { differences: Differences }) => (
  <>
    <ul class="findings">
      {findings.map((finding) => (
        <li key={finding}>{finding}</li>
      ))}
    </ul>
    {cells.length > 0 && (
      <p class="aside">Dashed cells on the board differ in the final map. Each badge is what you printed.</p>
    )}
  </>
);
