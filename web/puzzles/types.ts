import type { PageCalls } from '../engine/calls';
import type { Solved } from '../state/solved';
import type { Workspace } from '../state/workspace';

export interface ViewProps<Page extends PageCalls = PageCalls> {
  workspace: Workspace;
  solved: Solved<Page>;
}
