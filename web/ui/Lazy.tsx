import { type ComponentType, h } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { Button } from './Button';

export type Loader<Props> = () => Promise<ComponentType<Props>>;

const loaded = new Map<unknown, unknown>();

/** A component whose code is downloaded when it is first shown. `load` must be the same function each time. */
export function Lazy<Props extends object>({ load, props }: { load: Loader<Props>; props: Props }) {
  const [attempt, setAttempt] = useState<{ load: unknown; failed: boolean }>();
  useLayoutEffect(() => {
    if (loaded.has(load)) return;
    load().then(
      (component) => (loaded.set(load, component), setAttempt({ load, failed: false })),
      () => setAttempt({ load, failed: true }),
    );
  }, [load]);
  if (loaded.has(load)) return h(loaded.get(load) as ComponentType<Props>, props);
  if (attempt?.load !== load || !attempt.failed) return null;
  // Browsers remember a failed import, so only a reload tries it again.
  return (
    <div class="note danger missing-part" role="alert">
      <p>This part of the page could not be downloaded. Check the connection.</p>
      <Button onClick={() => location.reload()}>Reload</Button>
    </div>
  );
}
