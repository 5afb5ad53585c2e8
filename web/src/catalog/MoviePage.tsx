import { RotateCcw } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { MovieDocument, type MovieQuery } from "../api/generated";
import { useApiQuery } from "../api/hooks";
import { formatClock, formatRuntime } from "../format";
import { paths } from "../paths";
import { movieVersions } from "../player/versions";
import { Loaded, NotFound } from "../ui/states";
import { CastList } from "./CastList";
import { EarlierPlaces } from "./EarlierPlaces";
import { ExtraList } from "./ExtraList";
import { isWatched, secondsIn } from "./facts";
import { Hero, PlayLink } from "./Hero";
import { ItemActions } from "./ItemActions";
import { ProgressBar } from "./marks";
import { VersionList } from "./VersionList";
import { WatchedButton } from "./WatchedButton";

export function MoviePage({ id }: { id: string }) {
  return (
    <Loaded query={useApiQuery(MovieDocument, { id })}>
      {({ movieById }) => (movieById ? <Movie movie={movieById} /> : <NotFound what="film" />)}
    </Loaded>
  );
}

function Movie({ movie }: { movie: NonNullable<MovieQuery["movieById"]> }) {
  const versions = movieVersions(movie.mediaFile);
  const [best] = versions;
  return (
    <>
      <Hero title={movie} extent={best && formatRuntime(best.duration)}>
        {best ? (
          <PlayActions
            movieId={movie.id}
            resumeAt={secondsIn(movie, best)}
            duration={best.duration}
          >
            <WatchedButton id={movie.id} watched={isWatched(movie)} />
            <ItemActions kind="MOVIE" item={movie}>
              <EarlierPlaces id={movie.id} />
            </ItemActions>
          </PlayActions>
        ) : (
          <p className="muted">This film has no file that can be played.</p>
        )}
      </Hero>
      <div className="page">
        <CastList cast={movie.cast} />
        <ExtraList kind="film" owner={movie} />
        {best && <VersionList movieId={movie.id} versions={versions} />}
      </div>
    </>
  );
}

interface PlayActionsProps {
  movieId: string;
  resumeAt: number;
  duration: number;
  children: ReactNode;
}

function PlayActions({ movieId, resumeAt, duration, children }: PlayActionsProps) {
  return (
    <>
      <div className="actions">
        <PlayLink
          href={paths.watchMovie(movieId)}
          label={resumeAt > 0 ? `Resume from ${formatClock(resumeAt)}` : "Play"}
        />
        {resumeAt > 0 && (
          <Link className="button large" href={paths.watchMovie(movieId, { fromStart: true })}>
            <RotateCcw />
            Start over
          </Link>
        )}
        <div className="actions">{children}</div>
      </div>
      <ProgressBar seconds={resumeAt} duration={duration} />
    </>
  );
}
