// A list box that renders only the rows in sight, so it copes with a million.
import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';

/** Browsers cap an element's height. Past this, a pixel of scrolling covers more than a pixel of rows. */
const MAX_HEIGHT = 8_000_000;
/** The range moves in blocks, so that a view that fetches its rows need not ask at every pixel. */
const BLOCK = 20;

interface VirtualListProps {
  label: string;
  count: number;
  rowHeight: number;
  /** -1 for none. It is scrolled into sight when it changes. */
  selected: number;
  onSelect: (index: number) => void;
  /** Told which rows are rendered; `stop` is one past the last. */
  onRange?: (start: number, stop: number) => void;
  children: (index: number) => ComponentChildren;
}

export function VirtualList({
  label,
  count,
  rowHeight,
  selected,
  onSelect,
  onRange,
  children,
}: VirtualListProps) {
  const id = useId();
  const box = useRef<HTMLDivElement>(null);
  const [view, setView] = useState({ top: 0, height: 0 });
  const measure = () => setView({ top: box.current!.scrollTop, height: box.current!.clientHeight });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(measure);
    observer.observe(box.current!);
    return () => observer.disconnect();
  }, []);

  const height = Math.min(count * rowHeight, MAX_HEIGHT);
  const stretch = height < MAX_HEIGHT ? 1 : (count * rowHeight - view.height) / (height - view.height);
  const top = view.top * stretch;
  const start = Math.max(0, Math.min(Math.floor(top / rowHeight / BLOCK) * BLOCK, count - 1));
  const stop = Math.min(count, Math.ceil((top + view.height + 1) / rowHeight / BLOCK) * BLOCK);
  useLayoutEffect(() => onRange?.(start, stop), [start, stop]);
  useLayoutEffect(() => {
    if (selected < 0 || !view.height) return;
    const [least, most] = [(selected + 1) * rowHeight - view.height, selected * rowHeight];
    if (top < least || top > most) box.current!.scrollTop = (top < least ? least : most) / stretch;
  }, [selected, view.height]);

  function onKeyDown(event: KeyboardEvent) {
    const page = Math.floor(view.height / rowHeight);
    const by = { ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page, Home: -count, End: count }[
      event.key
    ];
    if (by === undefined || !count) return;
    event.preventDefault();
    onSelect(Math.max(0, Math.min(count - 1, selected + by)));
  }

  return (
    <div
      ref={box}
      class="list"
      role="listbox"
      aria-label={label}
      aria-activedescendant={selected >= start && selected < stop ? `${id}-${selected}` : undefined}
      tabIndex={0}
      onScroll={measure}
      onKeyDown={onKeyDown}
    >
      <div style={{ height: `${height}px` }}>
        {Array.from({ length: Math.max(0, stop - start) }, (_, offset) => start + offset).map((index) => (
          <div
            key={index}
            id={`${id}-${index}`}
            role="option"
            aria-selected={index === selected}
            aria-posinset={index + 1}
            aria-setsize={count}
            style={{ top: `${view.top + index * rowHeight - top}px`, height: `${rowHeight}px` }}
            onClick={() => onSelect(index)}
          >
            {children(index)}
          </div>
        ))}
      </div>
    </div>
  );
}
