import "./VirtualGrid.css";
import { useQueries } from "@tanstack/react-query";
import { useRef } from "react";
import { Failure } from "../../ui/states";
import { useSettled } from "../../ui/useSettled";
import type { Shape } from "../Artwork";
import { type CardSource, PAGE_SIZE, pageQuery } from "../cardSources";
import type { CardPage } from "../cards";
import { PosterCard } from "../Poster";
import { useVisibleCells } from "./useVisibleCells";

/** Pages that a dragged scrollbar passes in less time than this are not asked for. */
const SETTLE_MS = 100;

const range = (start: number, end: number) =>
  Array.from({ length: Math.max(0, end - start) }, (_, index) => start + index);
const pageOf = (index: number) => Math.floor(index / PAGE_SIZE);

/** A grid as high as its whole list, of which only the part near the window exists. */
export function VirtualGrid({ source, firstPage }: { source: CardSource; firstPage: CardPage }) {
  const { total } = firstPage;
  const frame = useRef<HTMLDivElement>(null);
  const { start, end, offset, height } = useVisibleCells(frame, total);

  const from = Math.max(0, pageOf(start) - 1);
  const to = Math.min(pageOf(total - 1), pageOf(end) + 1);
  const settledFrom = useSettled(from, SETTLE_MS);
  const isRacing = Math.abs(from - settledFrom) > 1;
  const pages = useQueries({
    queries: range(from, to + 1).map((page) => ({
      ...pageQuery(source, page),
      // The first page is the caller's to keep fresh.
      enabled: page > 0 && !isRacing,
    })),
  });
  const failed = pages.filter(({ error, data }) => error && !data);

  return (
    <div ref={frame} className="virtual-grid" style={{ height, paddingTop: offset }}>
      <ul className="poster-grid">
        {range(start, end).map((index) => {
          const card = pages[pageOf(index) - from]?.data?.cards[index % PAGE_SIZE];
          if (!card) return <Placeholder key={index} shape={firstPage.cards[0]?.shape} />;
          // During a scan, two pages that were read at different times can hold the same item.
          const key = `${pageOf(index)} ${card.title.id}`;
          return <PosterCard key={key} {...card} position={index + 1} total={total} />;
        })}
      </ul>
      {failed[0]?.error && (
        <div className="card virtual-grid-failure">
          <Failure
            message={failed[0].error.message}
            onRetry={() => failed.map((page) => page.refetch())}
          />
        </div>
      )}
    </div>
  );
}

function Placeholder({ shape = "poster" }: { shape?: Shape }) {
  return (
    <li aria-hidden>
      <div className="poster-card">
        <div className={`artwork placeholder ${shape}`} />
        <strong>&nbsp;</strong>
        <small />
      </div>
    </li>
  );
}
