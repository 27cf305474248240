import { Camera } from '../../../board/camera';
import type { Size } from '../../../board/surface';
import { margins } from './landscape';

/** Fits the board together with its sky and its village. */
export class ScenicCamera extends Camera {
  private board?: Size;

  override attach(element: HTMLElement, busy: () => boolean): () => void {
    const detach = super.attach(element, busy);
    const unwatch = this.viewport.subscribe(() => this.board && this.show(this.board));
    return () => (unwatch(), detach());
  }

  override show(board: Size): void {
    this.board = board;
    const { width, height } = this.viewport.peek();
    const { left, top, right, bottom } = margins(board);
    const scale = Math.min(width / (left + board.width + right), height / (top + board.height + bottom));
    super.show(board, { left: left * scale, top: top * scale, right: right * scale, bottom: bottom * scale });
  }
}
