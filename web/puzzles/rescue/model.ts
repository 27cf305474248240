import type { Route } from '../../engine/python/rescue';

export type * from '../../engine/python/rescue';
export type Walk = Pick<Route, 'path' | 'clock'>;
