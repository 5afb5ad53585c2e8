import "./books.css";
import { BookOpen } from "lucide-react";
import { Link } from "wouter";
import {
  type ReadingDirection,
  SeriesDetailsDocument,
  type SeriesDetailsQuery,
  SetReadingDirectionDocument,
} from "../api/generated";
import { useApiMutation, useApiQuery } from "../api/hooks";
import { Hero } from "../catalog/Hero";
import { formatCount, joinKnown } from "../format";
import { paths } from "../paths";
import { Section } from "../ui/Section";
import { InlineError, Loaded, NotFound, Notice } from "../ui/states";
import { BookActions, ReadLink } from "./ReadActions";
import { VolumeCards } from "./VolumeCards";
import { isRead, volumeNumber, volumeToContinue } from "./volumes";

type Series = NonNullable<SeriesDetailsQuery["seriesById"]>;

export function SeriesPage({ id }: { id: string }) {
  return (
    <Loaded query={useApiQuery(SeriesDetailsDocument, { id })}>
      {({ seriesById }) =>
        seriesById ? <SeriesDetails series={seriesById} /> : <NotFound what="series" />
      }
    </Loaded>
  );
}

function SeriesDetails({ series }: { series: Series }) {
  const { author, books, cover } = series;
  const images = [...(cover ? [cover] : []), ...(series.images ?? [])];
  const readCount = books.filter(isRead).length;
  return (
    <>
      <Hero
        title={{ ...series, images }}
        byline={author && <Link href={paths.person(author.id)}>{author.name}</Link>}
        extent={joinKnown([formatCount(books.length, "volume"), readCount && `${readCount} read`])}
      >
        <div className="actions">
          <ContinueLink series={series} />
          <BookActions kind="SERIES" item={series} read={readCount === books.length} />
        </div>
      </Hero>
      <div className="page">
        {books.length > 0 ? (
          <Section title="Volumes" actions={<DirectionChoice series={series} />}>
            <ul className="poster-grid">
              <VolumeCards volumes={books} />
            </ul>
          </Section>
        ) : (
          <Notice icon={BookOpen} title="This series has no volumes" />
        )}
      </div>
    </>
  );
}

function ContinueLink({ series: { books } }: { series: Series }) {
  const volume = volumeToContinue(books);
  if (!volume) return null;
  const verb = books.some(({ progress }) => progress) ? "Continue" : "Start";
  return (
    <ReadLink
      // An audiobook is started from its own page.
      href={volume.epubFiles?.length ? paths.read(volume.id) : paths.book(volume.id)}
      label={joinKnown([verb, volumeNumber(volume)])}
    />
  );
}

const directions: ReadingDirection[] = ["LTR", "RTL"];

function DirectionChoice({ series }: { series: Series }) {
  const change = useApiMutation(SetReadingDirectionDocument);
  const chosen = change.isPending ? change.variables.direction : series.userReadingDirection;
  return (
    <>
      <select
        aria-label="Reading direction"
        value={chosen ?? ""}
        onChange={({ target }) =>
          change.mutate({
            id: series.id,
            direction: directions.find((one) => one === target.value),
          })
        }
      >
        <option value="">Direction as published</option>
        <option value="LTR">Left to right</option>
        <option value="RTL">Right to left</option>
      </select>
      <InlineError error={change.error} />
    </>
  );
}
