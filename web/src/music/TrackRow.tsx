import { UserRound } from "lucide-react";
import type { ReactNode } from "react";
import { useLocation } from "wouter";
import type { CreatePlayQueueInput, ListedTrackFragment } from "../api/generated";
import { AudioRow, useCurrentMediaId } from "../audio/AudioRow";
import { playAudio } from "../audio/commands";
import { QueueItems } from "../audio/QueueItems";
import { Rating } from "../catalog/Rating";
import { paths } from "../paths";
import { AddToPlaylist } from "../playlists/AddToPlaylist";
import { Menu, MenuItem } from "../ui/Menu";

export const lengthOf = ({ mediaFile }: ListedTrackFragment) =>
  (mediaFile?.[0]?.durationInMilliseconds ?? 0) / 1000;

interface TrackRowProps {
  track: ListedTrackFragment;
  lead: ReactNode;
  detail: string | undefined;
  /** What plays on after it. */
  source: CreatePlayQueueInput;
}

export function TrackRow({ track, lead, detail, source }: TrackRowProps) {
  const { id, name, artist } = track;
  const [, navigate] = useLocation();
  return (
    <AudioRow
      lead={lead}
      title={name}
      detail={detail}
      seconds={lengthOf(track)}
      isCurrent={useCurrentMediaId() === id}
      onPlay={() => playAudio({ ...source, startId: id })}
    >
      <Rating type="TRACK" id={id} name={name} value={track.rating} />
      <Menu label={`Options for ${name}`}>
        <QueueItems type="TRACK" id={id} />
        <AddToPlaylist kind="TRACK" id={id} />
        <MenuItem
          icon={UserRound}
          label="Go to artist"
          onClick={() => navigate(paths.artist(artist.id))}
        />
      </Menu>
    </AudioRow>
  );
}
