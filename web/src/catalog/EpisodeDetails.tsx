import { EpisodeCastDocument, type EpisodeListingFragment } from "../api/generated";
import { useApiQuery } from "../api/hooks";
import { formatDay, joinKnown } from "../format";
import { episodeVersions } from "../player/versions";
import { Loaded } from "../ui/states";
import { CastList } from "./CastList";
import { DownloadLinks } from "./DownloadLinks";
import { EarlierPlaces } from "./EarlierPlaces";
import { episodeName, findDescription } from "./facts";
import { ItemActions } from "./ItemActions";

/** What does not fit on an episode's card. */
export function EpisodeDetails({ episode }: { episode: EpisodeListingFragment }) {
  const about = findDescription(episode);
  const [version] = episodeVersions(episode.mediaFileParts);
  return (
    <>
      <p className="muted">
        {joinKnown([`Episode ${episode.number}`, formatDay(about?.released), about?.genre])}
      </p>
      <p>{about?.description || "This episode has no description."}</p>
      <div className="actions">
        {version && <DownloadLinks version={version} />}
        <ItemActions kind="EPISODE" item={{ ...episode, name: episodeName(episode) }}>
          <EarlierPlaces id={episode.id} />
        </ItemActions>
      </div>
      <Loaded query={useApiQuery(EpisodeCastDocument, { id: episode.id })}>
        {({ episodeById }) => <CastList cast={episodeById?.cast} />}
      </Loaded>
    </>
  );
}
