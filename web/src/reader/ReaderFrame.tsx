import "./reader.css";
import { ArrowLeft, ChevronLeft, ChevronRight, Maximize, Minimize } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { paths } from "../paths";
import { toggleFullScreen, useIsFullScreen } from "../player/fullScreen";
import { IconButton } from "../ui/IconButton";
import type { Controls } from "./controls";
import type { Book } from "./reading";

interface ReaderFrameProps {
  book: Book;
  controls: Controls;
  menus: ReactNode;
  slider: { label: string; value: number; max: number; onChange: (value: number) => void };
  /** The place in words, such as a page number. */
  position: string;
  className: string;
  children: ReactNode;
}

/** The bars above and below the page, which all readers share. */
export function ReaderFrame(props: ReaderFrameProps) {
  const { book, controls, slider, position } = props;
  const { rightToLeft } = controls;
  const isFullScreen = useIsFullScreen();
  return (
    <div className={`reader ${props.className}`} data-bars={controls.showsBars}>
      <header className="reader-bar">
        <Link className="icon-button" href={paths.book(book.id)} aria-label="Close the book">
          <ArrowLeft />
        </Link>
        <h1>{book.name}</h1>
        {props.menus}
        {document.fullscreenEnabled && (
          <IconButton
            icon={isFullScreen ? Minimize : Maximize}
            label={isFullScreen ? "Leave full screen" : "Full screen"}
            onClick={toggleFullScreen}
          />
        )}
      </header>
      <main className="reader-stage">{props.children}</main>
      <footer className="reader-bar">
        {controls.isAtEnd && <NextVolume book={book} />}
        <IconButton
          icon={ChevronLeft}
          label={rightToLeft ? "Next page" : "Previous page"}
          onClick={() => controls.turn(controls.leftward)}
        />
        <div className="reader-position">
          <input
            type="range"
            dir={rightToLeft ? "rtl" : "ltr"}
            aria-label={slider.label}
            aria-valuetext={position}
            max={slider.max}
            value={slider.value}
            onChange={({ target }) => slider.onChange(target.valueAsNumber)}
          />
          <output>{position}</output>
        </div>
        <IconButton
          icon={ChevronRight}
          label={rightToLeft ? "Previous page" : "Next page"}
          onClick={() => controls.turn(controls.rightward)}
        />
      </footer>
    </div>
  );
}

function NextVolume({ book }: { book: Book }) {
  const volumes = book.series?.books.filter(({ epubFiles }) => epubFiles?.length) ?? [];
  const next = volumes[volumes.findIndex(({ id }) => id === book.id) + 1];
  return (
    <Link
      className="button primary reader-onward"
      href={next ? paths.read(next.id) : paths.book(book.id)}
    >
      <span>{next ? `Next: ${next.name}` : "Finish"}</span>
    </Link>
  );
}
