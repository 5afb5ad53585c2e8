import { Link, useSearchParams } from "wouter";
import { ShowDocument, type ShowQuery } from "../api/generated";
import { useApiQuery } from "../api/hooks";
import { formatCount } from "../format";
import { paths } from "../paths";
import { Loaded, NotFound } from "../ui/states";
import { CastList } from "./CastList";
import { EpisodeList } from "./EpisodeList";
import { ExtraList } from "./ExtraList";
import { isWatched, seasonName } from "./facts";
import { Hero, PlayLink } from "./Hero";

export function ShowPage({ id }: { id: string }) {
  return (
    <Loaded query={useApiQuery(ShowDocument, { id })}>
      {({ showById }) => (showById ? <Show show={showById} /> : <NotFound what="show" />)}
    </Loaded>
  );
}

function Show({ show }: { show: NonNullable<ShowQuery["showById"]> }) {
  const [search] = useSearchParams();
  const all = show.seasons ?? [];
  const regular = all.filter(({ number }) => number > 0);
  const seasons = [...regular, ...all.filter(({ number }) => number === 0)];
  const open =
    seasons.find(({ number }) => String(number) === search.get("season")) ??
    regular.find(({ episodes }) => !episodes?.every(isWatched)) ??
    seasons[0];
  const started = seasons.some(({ episodes }) => episodes?.some((e) => e.watchStatus?.length));

  return (
    <>
      <Hero
        title={show}
        extent={regular.length > 0 ? formatCount(regular.length, "season") : undefined}
      >
        {open ? (
          <div className="actions">
            <PlayLink href={paths.watchShow(show.id)} label={started ? "Continue" : "Play"} />
          </div>
        ) : (
          <p className="muted">This show has no episodes yet.</p>
        )}
      </Hero>
      <div className="page">
        {open && (
          <>
            <nav className="tabs" aria-label="Seasons">
              {seasons.map(({ id, number }) => (
                <Link
                  key={id}
                  href={paths.season(show.id, number)}
                  aria-current={id === open.id}
                  replace
                >
                  {seasonName(number)}
                </Link>
              ))}
            </nav>
            <EpisodeList show={show} seasonId={open.id} />
          </>
        )}
        <ExtraList kind="show" owner={show} />
        <CastList cast={show.cast} />
      </div>
    </>
  );
}
