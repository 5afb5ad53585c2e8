import "./epub.css";
import { useCallback, useEffect, useLayoutEffect, useMemo, useRef, useState } from "react";
import { formatShare } from "../../books/volumes";
import { joinKnown } from "../../format";
import { Loaded } from "../../ui/states";
import { useControls } from "../controls";
import { usePreference } from "../preferences";
import { ReaderFrame } from "../ReaderFrame";
import type { ReaderProps } from "../reading";
import { useGestures } from "../useGestures";
import { useTask } from "../useTask";
import { Archive } from "./Archive";
import { systemTheme, THEME_NAMES, TYPE_SIZES, toPreferences } from "./appearance";
import { type EpubPlace, EpubView } from "./EpubView";
import { ContentsMenu, TextMenu } from "./menus";
import { type Outline, readOutline } from "./outline";
import { toPublication } from "./publication";

const SLIDER_STEPS = 1000;

/** The entry that a chapter falls under: its own first, or else the last one before it. */
function entryFor({ chapters, contents }: Outline, chapter: number) {
  for (const { path } of chapters.slice(0, chapter + 1).reverse()) {
    const entry = contents.find(({ target }) => target.split("#")[0] === path);
    if (entry) return entry;
  }
  return undefined;
}

export function EpubReader({ book, file, start, onMove }: ReaderProps) {
  const [size, setSize] = usePreference("typeSize", TYPE_SIZES, 1.15);
  const [theme, setTheme] = usePreference("theme", THEME_NAMES, systemTheme());
  const preferences = useMemo(() => toPreferences(theme, size), [theme, size]);
  const [place, setPlace] = useState<EpubPlace>({ ...start, chapter: -1 });
  const container = useRef<HTMLDivElement>(null);

  const open = useCallback(
    async (signal: AbortSignal): Promise<{ view: EpubView; outline: Outline }> => {
      const archive = new Archive(file.id);
      const outline = await readOutline(archive);
      signal.throwIfAborted();
      if (!container.current) throw new Error("The reader was closed.");
      const publication = toPublication(archive, outline, latest.current.title);
      const { preferences } = latest.current;
      const view = new EpubView(container.current, { publication, outline }, preferences, {
        move: (place, isByReader) => {
          setPlace(place);
          if (isByReader) onMove(place);
        },
        tap: (across) => latest.current.controls.tap(across),
        press: (event) => latest.current.controls.press(event),
      });
      signal.addEventListener("abort", () => view.close());
      await view.open(start);
      return { view, outline };
    },
    [file.id, start, onMove],
  );
  const opening = useTask(open);
  const { view, outline } = opening.data ?? {};

  const controls = useControls({
    rightToLeft: outline?.rightToLeft ?? false,
    isAtEnd: place.progress >= 1,
    turn: (step) => view?.turn(step),
  });
  // The view outlives each render, and reaches the newest of these through the ref.
  const latest = useRef({ controls, preferences, title: book.name });
  useLayoutEffect(() => {
    latest.current = { controls, preferences, title: book.name };
  });
  useEffect(() => view?.restyle(preferences), [view, preferences]);

  function seek(value: number) {
    setPlace({ ...place, progress: value / SLIDER_STEPS });
    view?.seek(value / SLIDER_STEPS);
  }

  const entry = outline && entryFor(outline, place.chapter);
  const menus = outline && (
    <>
      <ContentsMenu
        contents={outline.contents}
        current={entry}
        onChoose={(target) => view?.follow(target)}
      />
      {!outline.isFixedLayout && (
        <TextMenu size={size} onSize={setSize} theme={theme} onTheme={setTheme} />
      )}
    </>
  );
  const value = Math.round(place.progress * SLIDER_STEPS);
  return (
    <ReaderFrame
      className={`epub ${theme === "dark" ? "always-dark" : `on-${theme}`}`}
      book={book}
      controls={controls}
      menus={menus}
      slider={{ label: "Place in the book", value, max: SLIDER_STEPS, onChange: seek }}
      position={view ? joinKnown([entry?.title, formatShare(place.progress)]) : ""}
    >
      <div className="epub-margins" {...useGestures(controls)} />
      <div ref={container} className="epub-frames" data-ready={Boolean(view)} />
      <Loaded query={opening}>{() => null}</Loaded>
    </ReaderFrame>
  );
}
