import "./EpisodeList.css";
import { Play, Tv } from "lucide-react";
import { Link } from "wouter";
import { type EpisodeListingFragment, SeasonDocument } from "../api/generated";
import { useApiQuery } from "../api/hooks";
import { formatRuntime, joinKnown } from "../format";
import { paths } from "../paths";
import { episodeVersions } from "../player/versions";
import { Loaded, Notice } from "../ui/states";
import { Artwork } from "./Artwork";
import { episodeName, findDescription, findPicture, isWatched, secondsIn } from "./facts";
import type { Title } from "./libraryKinds";
import { ProgressBar, WatchedMark } from "./marks";

export function EpisodeList({ show, seasonId }: { show: Title; seasonId: string }) {
  return (
    <Loaded query={useApiQuery(SeasonDocument, { id: seasonId })}>
      {({ seasonById }) =>
        seasonById?.episodes?.length ? (
          <ol className="episodes">
            {seasonById.episodes.map((episode) => (
              <Episode key={episode.id} show={show} episode={episode} />
            ))}
          </ol>
        ) : (
          <Notice icon={Tv} title="This season has no episodes yet" />
        )
      }
    </Loaded>
  );
}

function Episode({ show, episode }: { show: Title; episode: EpisodeListingFragment }) {
  const [version] = episodeVersions(episode.mediaFileParts);
  const duration = version?.duration ?? 0;
  const seconds = secondsIn(episode, version);
  const still = findPicture(episode, "BACKGROUND") ?? episode.images?.[0];
  const left = formatRuntime(duration - seconds);
  const description = findDescription(episode)?.description;

  return (
    <li>
      <Link className="episode" href={paths.watchEpisode(show.id, episode.id)}>
        <Artwork shape="still" picture={still} name={show.name} width={320}>
          <Play className="episode-play" fill="currentColor" />
          {isWatched(episode) && <WatchedMark />}
          <ProgressBar seconds={seconds} duration={duration} />
        </Artwork>
        <div>
          <strong>{episodeName(episode)}</strong>
          <small>
            {joinKnown([`E${episode.number}`, left && (seconds > 0 ? `${left} left` : left)])}
          </small>
          {description && <p className="muted">{description}</p>}
        </div>
      </Link>
    </li>
  );
}
