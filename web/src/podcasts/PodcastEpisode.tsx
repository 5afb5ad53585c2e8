import { Check, Download, Info, Play, Trash2, Undo2 } from "lucide-react";
import {
  DeletePodcastDownloadDocument,
  DownloadPodcastEpisodeDocument,
  type ListedPodcastEpisodeFragment,
  SetWatchedDocument,
} from "../api/generated";
import { useApiMutation } from "../api/hooks";
import { useCurrentMediaId } from "../audio/AudioRow";
import { leftAt } from "../audio/entries";
import { QueueItems } from "../audio/QueueItems";
import { useViewer } from "../auth/viewer";
import { findDescription, isWatched } from "../catalog/facts";
import { ProgressBar } from "../catalog/marks";
import { formatDate, formatRuntime, joinKnown } from "../format";
import { AddToPlaylist } from "../playlists/AddToPlaylist";
import { DialogButton } from "../ui/DialogButton";
import { Menu, MenuItem } from "../ui/Menu";
import { InlineError } from "../ui/states";

function factsOf(episode: ListedPodcastEpisodeFragment): string {
  const { publishedAt, downloaded, downloading } = episode;
  const length = (episode.durationInMilliseconds ?? 0) / 1000;
  const heard = leftAt(episode);
  const left = heard && formatRuntime(length - heard);
  return joinKnown([
    publishedAt && formatDate(publishedAt),
    left ? `${left} left` : formatRuntime(length),
    isWatched(episode) && "Heard",
    downloading ? "Downloading" : !downloaded && "Not downloaded",
  ]);
}

interface PodcastEpisodeProps {
  episode: ListedPodcastEpisodeFragment;
  onPlay: () => void;
}

export function PodcastEpisode({ episode, onPlay }: PodcastEpisodeProps) {
  const { id, title, downloaded, downloading, downloadError } = episode;
  const { isAdmin } = useViewer();
  const download = useApiMutation(DownloadPodcastEpisodeDocument);
  const deleteDownload = useApiMutation(DeletePodcastDownloadDocument);
  const mark = useApiMutation(SetWatchedDocument);
  const isHeard = isWatched(episode);
  const notes = findDescription(episode)?.description;
  const label = `${downloaded ? "Play" : "Download and play"} ${title}`;
  const icon = downloaded ? <Play fill="currentColor" /> : <Download />;

  function play() {
    if (!downloaded) download.mutate({ id });
    onPlay();
  }

  return (
    <li
      className="podcast-episode"
      aria-current={useCurrentMediaId() === id || undefined}
      data-heard={isHeard}
    >
      <button type="button" className="icon-button" aria-label={label} title={label} onClick={play}>
        {downloading || download.isPending ? <span className="spinner" /> : icon}
      </button>
      <div className="row-text">
        <h3>{title}</h3>
        <small>{factsOf(episode)}</small>
        {notes && <p className="muted podcast-summary">{notes}</p>}
        <ProgressBar
          seconds={leftAt(episode) ?? 0}
          duration={(episode.durationInMilliseconds ?? 0) / 1000}
        />
        <InlineError
          error={
            download.error ??
            deleteDownload.error ??
            mark.error ??
            (downloadError ? new Error(downloadError) : null)
          }
        />
      </div>
      <Menu label={`Options for ${title}`}>
        {notes && (
          <DialogButton icon={Info} label="Show notes" inMenu>
            {() => <p className="podcast-notes">{notes}</p>}
          </DialogButton>
        )}
        <MenuItem
          icon={isHeard ? Undo2 : Check}
          label={isHeard ? "Mark as not heard" : "Mark as heard"}
          onClick={() => mark.mutate({ id, watched: !isHeard })}
        />
        {downloaded && <QueueItems type="PODCAST_EPISODE" id={id} />}
        {downloaded && <AddToPlaylist kind="PODCAST_EPISODE" id={id} />}
        {!downloaded && !downloading && (
          <MenuItem icon={Download} label="Download" onClick={() => download.mutate({ id })} />
        )}
        {downloaded && isAdmin && (
          <MenuItem
            icon={Trash2}
            label="Delete download"
            onClick={() => deleteDownload.mutate({ id })}
          />
        )}
      </Menu>
    </li>
  );
}
