import { Link, useSearchParams } from "wouter";
import { ShowDocument, type ShowQuery } from "../api/generated";
import { useApiQuery } from "../api/hooks";
import { formatCount } from "../format";
import { paths } from "../paths";
import { Loaded, NotFound } from "../ui/states";
import { CastList } from "./CastList";
import { EarlierPlaces } from "./EarlierPlaces";
import { EpisodeList } from "./EpisodeList";
import { ExtraList } from "./ExtraList";
import { isWatched, seasonName } from "./facts";
import { Hero, PlayLink } from "./Hero";
import { ItemActions } from "./ItemActions";
import { WatchedButton } from "./WatchedButton";

export function ShowPage({ id }: { id: string }) {
  return (
    <Loaded query={useApiQuery(ShowDocument, { id })}>
      {({ showById }) => (showById ? <Show show={showById} /> : <NotFound what="show" />)}
    </Loaded>
  );
}

type ShowDetails = NonNullable<ShowQuery["showById"]>;

const isAllWatched = ({ episodes }: NonNullable<ShowDetails["seasons"]>[number]) =>
  episodes?.every(isWatched) ?? false;

function Show({ show }: { show: ShowDetails }) {
  const [search, setSearch] = useSearchParams();
  const all = show.seasons ?? [];
  const regular = all.filter(({ number }) => number > 0);
  const seasons = [...regular, ...all.filter(({ number }) => number === 0)];
  const open =
    seasons.find(({ number }) => String(number) === search.get("season")) ??
    regular.find((season) => !isAllWatched(season)) ??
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
            <div className="actions">
              <WatchedButton id={show.id} watched={seasons.every(isAllWatched)} />
              <ItemActions kind="SHOW" item={show}>
                <EarlierPlaces id={show.id} />
              </ItemActions>
            </div>
          </div>
        ) : (
          <p className="muted">This show has no episodes yet.</p>
        )}
      </Hero>
      <div className="page">
        {open && (
          <>
            <div className="tab-row">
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
              <WatchedButton
                id={open.id}
                name={seasonName(open.number)}
                watched={isAllWatched(open)}
                onPress={() => setSearch({ season: String(open.number) }, { replace: true })}
              />
            </div>
            <EpisodeList show={show} seasonId={open.id} />
          </>
        )}
        <ExtraList kind="show" owner={show} />
        <CastList cast={show.cast} />
      </div>
    </>
  );
}
