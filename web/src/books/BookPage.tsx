import "./books.css";
import { Link } from "wouter";
import { BookDetailsDocument, type BookDetailsQuery } from "../api/generated";
import { useApiQuery } from "../api/hooks";
import { Chapters } from "../audio/Chapters";
import { Hero } from "../catalog/Hero";
import { ProgressBar } from "../catalog/marks";
import { joinKnown } from "../format";
import { paths } from "../paths";
import { Section } from "../ui/Section";
import { Loaded, NotFound } from "../ui/states";
import { BookFiles } from "./BookFiles";
import { BookActions, ReadLink } from "./ReadActions";
import { VolumeCards } from "./VolumeCards";
import { formatShare, isRead, shareRead, volumeNumber } from "./volumes";

type Book = NonNullable<BookDetailsQuery["bookById"]>;

export function BookPage({ id }: { id: string }) {
  return (
    <Loaded query={useApiQuery(BookDetailsDocument, { id })}>
      {({ bookById }) => (bookById ? <BookDetails book={bookById} /> : <NotFound what="book" />)}
    </Loaded>
  );
}

function BookDetails({ book }: { book: Book }) {
  const files = book.epubFiles ?? [];
  const hasAudio = Boolean(book.chapters?.length);
  const others = book.series?.books.filter(({ id }) => id !== book.id) ?? [];
  const share = shareRead(book);
  return (
    <>
      <Hero
        title={book}
        byline={(book.author || book.series) && <Byline book={book} />}
        extent={joinKnown([volumeNumber(book), hasAudio && "Audiobook", isRead(book) && "Read"])}
      >
        <div className="actions">
          {files.length > 0 && <MainReadLink book={book} />}
          <BookActions kind="BOOK" item={book} read={isRead(book)} />
        </div>
        {share > 0 && (
          <div className="book-progress">
            <ProgressBar seconds={share} duration={1} />
            <small>
              {formatShare(share)} {book.progress?.mode === "LISTENING" ? "heard" : "read"}
            </small>
          </div>
        )}
        {files.length === 0 && !hasAudio && (
          <p className="muted">This book has no file that can be opened.</p>
        )}
      </Hero>
      <div className="page">
        {hasAudio && <Chapters bookId={book.id} />}
        {files.length > 0 && <BookFiles bookId={book.id} files={files} />}
        {others.length > 0 && (
          <Section title="More in this series">
            <ul className="poster-shelf">
              <VolumeCards volumes={others} />
            </ul>
          </Section>
        )}
      </div>
    </>
  );
}

function MainReadLink({ book }: { book: Book }) {
  if (isRead(book)) return <ReadLink href={paths.readAgain(book.id)} label="Read again" />;
  const isBegun = shareRead(book) > 0 && book.progress?.mode === "READING";
  return <ReadLink href={paths.read(book.id)} label={isBegun ? "Continue" : "Read"} />;
}

function Byline({ book: { author, series } }: { book: Book }) {
  return (
    <span className="book-links">
      {author && <Link href={paths.person(author.id)}>{author.name}</Link>}
      {author && series && " · "}
      {series && <Link href={paths.series(series.id)}>{series.name}</Link>}
    </span>
  );
}
