// A route's figures, and their running total during playback.
import type { ComponentChildren } from 'preact';

interface FiguresProps {
  title: string;
  /** By their names; absent while they are being worked out. */
  figures: Record<string, string | number | null | undefined>;
  children?: ComponentChildren;
}

export const Figures = ({ title, figures, children }: FiguresProps) => (
  <div class="figures" data-testid="route">
    <div aria-live="polite" aria-atomic="true">
      <h2>{title}</h2>
      <dl>
        {Object.entries(figures).map(([term, value]) => (
          <div key={term}>
            <dt>{term}</dt>
            <dd>{value ?? '–'}</dd>
          </div>
        ))}
      </dl>
    </div>
    {children}
  </div>
);

/** It keeps room for `total`, so that the playback bar does not jitter. */
export const Tally = ({
  name,
  value,
  total,
  unit,
}: {
  name: string;
  value: string;
  total: string;
  unit?: string;
}) => (
  <span class="tally" data-testid="clock" style={{ '--digits': total.length }}>
    {name} <strong>{value}</strong>
    {unit && ` ${unit}`}
  </span>
);
