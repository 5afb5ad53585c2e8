import { EpisodeCastDocument, type EpisodeListingFragment } from "../api/generated";
import { useApiQuery } from "../api/hooks";
import { formatDay, joinKnown } from "../format";
import { Loaded } from "../ui/states";
import { CastList } from "./CastList";
import { findDescription } from "./facts";

/** What does not fit on an episode's card. */
export function EpisodeDetails({ episode }: { episode: EpisodeListingFragment }) {
  const about = findDescription(episode);
  return (
    <>
      <p className="muted">
        {joinKnown([`Episode ${episode.number}`, formatDay(about?.released), about?.genre])}
      </p>
      <p>{about?.description || "This episode has no description."}</p>
      <Loaded query={useApiQuery(EpisodeCastDocument, { id: episode.id })}>
        {({ episodeById }) => <CastList cast={episodeById?.cast} />}
      </Loaded>
    </>
  );
}
