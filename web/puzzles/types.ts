import type { Solved } from '../state/solved';
import type { Workspace } from '../state/workspace';

export interface ViewProps<Summary> {
  workspace: Workspace;
  solved: Solved<Summary>;
}
