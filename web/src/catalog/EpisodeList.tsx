import "./EpisodeList.css";
import { Info, Tv } from "lucide-react";
import { type EpisodeListingFragment, SeasonDocument } from "../api/generated";
import { useApiQuery } from "../api/hooks";
import { formatDay, formatRuntime, joinKnown } from "../format";
import { paths } from "../paths";
import { episodeVersions } from "../player/versions";
import { DialogButton } from "../ui/DialogButton";
import { Loaded, Notice } from "../ui/states";
import { EpisodeDetails } from "./EpisodeDetails";
import { episodeName, findDescription, isWatched, secondsIn } from "./facts";
import type { Title } from "./libraryKinds";
import { ProgressBar, WatchedMark } from "./marks";
import { VideoCard } from "./VideoCard";
import { WatchedButton } from "./WatchedButton";

export function EpisodeList({ show, seasonId }: { show: Title; seasonId: string }) {
  return (
    <Loaded query={useApiQuery(SeasonDocument, { id: seasonId })}>
      {({ seasonById }) =>
        seasonById?.episodes?.length ? (
          <ol className="video-cards">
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
  const left = formatRuntime(duration - seconds);
  const name = episodeName(episode);
  const about = findDescription(episode);

  return (
    <li className="episode">
      <VideoCard
        href={paths.watchEpisode(show.id, episode.id)}
        video={episode}
        ownerName={show.name}
        title={name}
        detail={joinKnown([
          `E${episode.number}`,
          formatDay(about?.released),
          left && (seconds > 0 ? `${left} left` : left),
        ])}
        description={about?.description}
      >
        {isWatched(episode) && <WatchedMark />}
        <ProgressBar seconds={seconds} duration={duration} />
      </VideoCard>
      <div className="episode-actions">
        <WatchedButton id={episode.id} name={name} watched={isWatched(episode)} />
        <DialogButton icon={Info} label={`About ${name}`} iconOnly>
          {() => <EpisodeDetails episode={episode} />}
        </DialogButton>
      </div>
    </li>
  );
}
