import { useQuery } from "@tanstack/react-query";
import { BookX } from "lucide-react";
import { useEffect, useState } from "react";
import { Link, useLocation, useSearchParams } from "wouter";
import { type BookFileFragment, BookToReadDocument } from "../api/generated";
import { useApiQuery } from "../api/hooks";
import { paths } from "../paths";
import { leaveFullScreen } from "../player/fullScreen";
import { lazyPage } from "../ui/lazyPage";
import { Loaded, NotFound, Notice } from "../ui/states";
import { usePageTitle } from "../ui/usePageTitle";
import { BEGINNING, type Book } from "./reading";
import { fetchSavedPlace, type SavedPlace, startIn, usePlaceSaver } from "./savedPlace";

const EpubReader = lazyPage(async () => (await import("./epub/EpubReader")).EpubReader);
const PdfReader = lazyPage(async () => (await import("./pages/PdfReader")).PdfReader);
const ComicReader = lazyPage(async () => (await import("./pages/ComicReader")).ComicReader);

export function ReadPage({ id }: { id: string }) {
  const book = useApiQuery(BookToReadDocument, { id });
  useEffect(() => leaveFullScreen, []);
  return (
    <Loaded query={book}>
      {({ bookById }) =>
        bookById ? <FileChoice key={id} book={bookById} /> : <NotFound what="book" />
      }
    </Loaded>
  );
}

/** Opens the file that the address names, or else the one read last, or else an EPUB. */
function FileChoice({ book }: { book: Book }) {
  const [query] = useSearchParams();
  const savedPlace = useQuery({
    queryKey: ["savedPlace", book.id],
    queryFn: () => fetchSavedPlace(book.id),
    staleTime: "static",
    gcTime: 0,
  });
  usePageTitle(book.name);
  const files = book.epubFiles ?? [];
  const withId = (wanted: string | null) => files.find(({ id }) => id === wanted);
  return (
    <Loaded query={savedPlace}>
      {(saved) => {
        const file =
          withId(query.get("file")) ??
          withId(saved.mediaFileId) ??
          files.find(({ format }) => format === "EPUB") ??
          files[0];
        if (!file) return <NothingToRead bookId={book.id} />;
        return <OpenFile key={file.id} book={book} file={file} saved={saved} />;
      }}
    </Loaded>
  );
}

interface OpenFileProps {
  book: Book;
  file: BookFileFragment;
  saved: SavedPlace;
}

function OpenFile({ book, file, saved }: OpenFileProps) {
  const [query] = useSearchParams();
  const [, navigate] = useLocation();
  const fromStart = query.get("from") === "start";
  const [start] = useState(fromStart ? BEGINNING : startIn(file.id, saved));
  const onMove = usePlaceSaver(book.id, file.id);
  useEffect(() => {
    // Otherwise a reload would start over once more.
    if (fromStart) navigate(paths.read(book.id), { replace: true });
  }, [fromStart, navigate, book.id]);

  const reader = { book, file, start, onMove };
  if (file.format === "EPUB") return <EpubReader {...reader} />;
  return file.format === "PDF" ? <PdfReader {...reader} /> : <ComicReader {...reader} />;
}

function NothingToRead({ bookId }: { bookId: string }) {
  const back = (
    <Link className="button" href={paths.book(bookId)}>
      Go to the book
    </Link>
  );
  return (
    <Notice icon={BookX} title="There is nothing to read" action={back}>
      This book has no EPUB, PDF or comic file.
    </Notice>
  );
}
