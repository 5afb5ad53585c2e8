import { Check, Headphones } from "lucide-react";
import { AudiobookChaptersDocument, type AudiobookChaptersQuery } from "../api/generated";
import { useApiQuery } from "../api/hooks";
import { isWatched } from "../catalog/facts";
import { ProgressBar } from "../catalog/marks";
import { formatCount, formatRuntime, joinKnown } from "../format";
import { Section } from "../ui/Section";
import { Loaded } from "../ui/states";
import { AudioRow, useCurrentMediaId } from "./AudioRow";
import { playAudio } from "./commands";
import { leftAt } from "./entries";

type Book = NonNullable<AudiobookChaptersQuery["bookById"]>;
type Chapter = NonNullable<Book["chapters"]>[number];

const lengthOf = ({ mediaFileParts }: Chapter) =>
  (mediaFileParts?.[0]?.durationInMilliseconds ?? 0) / 1000;

const secondsHeard = (chapter: Chapter) =>
  (leftAt(chapter) ?? 0) - (chapter.mediaFileParts?.[0]?.startInMilliseconds ?? 0) / 1000;

/** The Listen button and the chapters of an audiobook. Nothing for a book without a recording. */
export function Chapters({ bookId }: { bookId: string }) {
  return (
    <Loaded query={useApiQuery(AudiobookChaptersDocument, { id: bookId })}>
      {({ bookById }) => bookById && <ChapterList bookId={bookId} book={bookById} />}
    </Loaded>
  );
}

function ChapterList({ bookId, book }: { bookId: string; book: Book }) {
  const currentId = useCurrentMediaId();
  const chapters = book.chapters ?? [];
  if (chapters.length === 0) return null;
  const play = (startId?: string) => playAudio({ sourceType: "BOOK", sourceId: bookId, startId });
  const length = chapters.reduce((sum, chapter) => sum + lengthOf(chapter), 0);
  return (
    <Section
      title="Audiobook"
      className="audio-rows"
      description={joinKnown([formatCount(chapters.length, "chapter"), formatRuntime(length)])}
      actions={
        <button type="button" className="button primary" onClick={() => play()}>
          <Headphones />
          {book.resumeChapter ? "Continue listening" : "Listen"}
        </button>
      }
    >
      <ol>
        {chapters.map((chapter, index) => (
          <AudioRow
            key={chapter.id}
            lead={isWatched(chapter) ? <Check role="img" aria-label="Heard" /> : index + 1}
            title={chapter.name}
            seconds={lengthOf(chapter)}
            isCurrent={chapter.id === currentId}
            onPlay={() => play(chapter.id)}
          >
            <ProgressBar seconds={secondsHeard(chapter)} duration={lengthOf(chapter)} />
          </AudioRow>
        ))}
      </ol>
    </Section>
  );
}
