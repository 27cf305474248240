import type { Summary } from '../../engine/python/rpg';

export type * from '../../engine/python/rpg';
export type Kind = Summary['kindNames'][number];
export type Command = 'L' | 'R' | 'U' | 'D';

export const kindOf = ({ kinds, kindNames }: Summary, turn: number) => kindNames[kinds[turn]!];

export const KIND_COLOURS: Partial<Record<Kind, string>> = {
  box: 'var(--warning)',
  trap: 'var(--orange)',
  fight: 'var(--danger)',
  level: 'var(--good)',
  revival: 'var(--blue)',
  end: 'var(--ink)',
};
