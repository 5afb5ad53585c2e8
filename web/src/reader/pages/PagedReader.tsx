import "./pages.css";
import { Settings2 } from "lucide-react";
import { type ReactNode, useLayoutEffect, useRef, useState, useSyncExternalStore } from "react";
import { type ReadingDirection, SetReadingDirectionDocument } from "../../api/generated";
import { useApiMutation } from "../../api/hooks";
import { Menu } from "../../ui/Menu";
import { InlineError } from "../../ui/states";
import { useControls } from "../controls";
import { Options } from "../Options";
import { usePreference } from "../preferences";
import { ReaderFrame } from "../ReaderFrame";
import type { Book, ReaderProps } from "../reading";
import { useGestures } from "../useGestures";
import { pageAt, placeOf, spreadAt } from "./spreads";

const LAYOUTS = ["single", "double"] as const;
const FITS = ["page", "width"] as const;
const DIRECTIONS = ["LTR", "RTL"] as const;

interface PagedReaderProps extends ReaderProps {
  pageCount: number;
  /** Draws the page with this index. */
  children: (page: number) => ReactNode;
}

/** Reads what has fixed pages: comics and PDFs. */
export function PagedReader({ book, start, onMove, pageCount, children }: PagedReaderProps) {
  const [page, setPage] = useState(() => pageAt(start, pageCount));
  const [layout, setLayout] = usePreference("layout", LAYOUTS, "single");
  const [fit, setFit] = usePreference("fit", FITS, "page");
  const { direction, setDirection, error } = useDirection(book);

  const spreadOf = (index: number) => spreadAt(index, pageCount, layout === "double");
  const spread = spreadOf(page);
  const [first, last] = [Math.min(...spread), Math.max(...spread)];
  // The neighbours are drawn out of sight, so that a turn shows them at once.
  const drawn = [...spreadOf(first - 1), ...spread, ...spreadOf(last + 1)];

  function open(index: number) {
    if (index < 0 || index >= pageCount) return;
    setPage(index);
    onMove(placeOf(spreadOf(index), pageCount));
  }

  const controls = useControls({
    rightToLeft: direction === "RTL",
    isAtEnd: last === pageCount - 1,
    turn: (step) => open(step === 1 ? last + 1 : first - 1),
  });

  const scroller = useRef<HTMLElement>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: each new page starts at its top
  useLayoutEffect(() => {
    scroller.current?.scrollTo(0, 0);
  }, [first]);

  const settings = (
    <Menu label="Page settings" icon={Settings2}>
      <div className="reader-settings stack">
        <Options
          legend="Layout"
          values={LAYOUTS}
          labels={{ single: "Single page", double: "Double page" }}
          value={layout}
          onChange={setLayout}
        />
        <Options
          legend="Fit"
          values={FITS}
          labels={{ page: "Whole page", width: "Full width" }}
          value={fit}
          onChange={setFit}
        />
        <Options
          legend="Direction"
          values={DIRECTIONS}
          labels={{ LTR: "Left to right", RTL: "Right to left" }}
          value={direction}
          onChange={setDirection}
        />
        <InlineError error={error} />
      </div>
    </Menu>
  );

  return (
    <ReaderFrame
      className="paged always-dark"
      book={book}
      controls={controls}
      menus={settings}
      slider={{
        label: "Page",
        value: controls.isAtEnd ? last : page,
        max: pageCount - 1,
        onChange: open,
      }}
      position={`${spread.map((index) => index + 1).join("–")} of ${pageCount}`}
    >
      <section
        ref={scroller}
        className="spread"
        aria-label="Pages"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: pages at full width scroll by keyboard
        tabIndex={0}
        dir={controls.rightToLeft ? "rtl" : "ltr"}
        data-fit={fit}
        data-zoomed={useIsZoomed()}
        {...useGestures(controls)}
      >
        {drawn.map((index) => (
          <div
            key={index}
            className="leaf"
            hidden={!spread.includes(index)}
            data-side={spread.length === 2 && (index === first ? "start" : "end")}
          >
            {children(index)}
          </div>
        ))}
      </section>
    </ReaderFrame>
  );
}

/** The server keeps it for a series. For a book on its own it lasts while that is open. */
function useDirection({ series }: Book) {
  const [chosen, setChosen] = useState<ReadingDirection>();
  const change = useApiMutation(SetReadingDirectionDocument);
  function setDirection(direction: ReadingDirection) {
    setChosen(direction);
    if (series) change.mutate({ id: series.id, direction });
  }
  const direction = chosen ?? series?.readingDirection ?? "LTR";
  return { direction, setDirection, error: change.error };
}

function onZoom(listener: () => void) {
  visualViewport?.addEventListener("resize", listener);
  return () => visualViewport?.removeEventListener("resize", listener);
}

const useIsZoomed = () => useSyncExternalStore(onZoom, () => (visualViewport?.scale ?? 1) > 1.01);
