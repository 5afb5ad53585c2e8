import { RotateCcw } from "lucide-react";
import { Link } from "wouter";
import { MovieDocument, type MovieQuery } from "../api/generated";
import { useApiQuery } from "../api/hooks";
import { formatClock, formatRuntime } from "../format";
import { paths } from "../paths";
import { movieVersions } from "../player/versions";
import { Loaded, NotFound } from "../ui/states";
import { secondsIn } from "./facts";
import { Hero, PlayLink } from "./Hero";
import { ProgressBar } from "./marks";
import { VersionList } from "./VersionList";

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
  if (!best) {
    return (
      <Hero title={movie} extent={undefined}>
        <p className="muted">This film has no file that can be played.</p>
      </Hero>
    );
  }

  const resumeAt = secondsIn(movie, best);
  return (
    <>
      <Hero title={movie} extent={formatRuntime(best.duration)}>
        <div className="actions">
          <PlayLink
            href={paths.watchMovie(movie.id)}
            label={resumeAt > 0 ? `Resume from ${formatClock(resumeAt)}` : "Play"}
          />
          {resumeAt > 0 && (
            <Link className="button large" href={paths.watchMovie(movie.id, { fromStart: true })}>
              <RotateCcw />
              Start over
            </Link>
          )}
        </div>
        <ProgressBar seconds={resumeAt} duration={best.duration} />
      </Hero>
      <div className="page">
        <VersionList movieId={movie.id} versions={versions} />
      </div>
    </>
  );
}
