import { useWindowVirtualizer } from "@tanstack/react-virtual";
import { type RefObject, useCallback, useLayoutEffect, useState } from "react";

const SPARE_ROWS = 2;

/** Reads back what the style sheet has made of a grid, whose rows are all equally high. */
function measure(frame: HTMLElement) {
  const grid = frame.firstElementChild;
  const cell = grid?.firstElementChild;
  if (!grid || !cell) return undefined;
  const { gridTemplateColumns, rowGap } = getComputedStyle(grid);
  return {
    columns: gridTemplateColumns.split(" ").length,
    rowHeight: cell.getBoundingClientRect().height + Number.parseFloat(rowGap),
    top: Math.round(frame.getBoundingClientRect().top + scrollY),
  };
}

/** Which cells of the grid inside `frame` are in or near the window, and where they lie. */
export function useVisibleCells(frame: RefObject<HTMLElement | null>, total: number) {
  const [{ columns, rowHeight, top }, setLayout] = useState({ columns: 1, rowHeight: 300, top: 0 });

  useLayoutEffect(() => {
    function update() {
      const layout = frame.current && measure(frame.current);
      if (layout) setLayout(layout);
    }
    update();
    // The body also changes size when something above the grid does.
    const observer = new ResizeObserver(update);
    observer.observe(document.body);
    return () => observer.disconnect();
  }, [frame]);

  const virtualizer = useWindowVirtualizer({
    count: Math.ceil(total / columns),
    estimateSize: () => rowHeight,
    // The rows' places are worked out anew only when this function is a new one.
    getItemKey: useCallback((row: number) => row * rowHeight, [rowHeight]),
    scrollMargin: top,
    overscan: SPARE_ROWS,
    // The position belongs to the user and to `rememberScrollPositions`.
    scrollToFn: () => undefined,
  });
  const rows = virtualizer.getVirtualIndexes();
  const firstRow = rows[0] ?? 0;
  return {
    start: firstRow * columns,
    end: Math.min(total, (firstRow + Math.max(1, rows.length)) * columns),
    offset: firstRow * rowHeight,
    height: virtualizer.getTotalSize(),
  };
}
