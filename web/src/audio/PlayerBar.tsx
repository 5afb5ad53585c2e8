import "./AudioRow.css";
import "./PlayerBar.css";
import { ListMusic, X } from "lucide-react";
import { Link, useRoute } from "wouter";
import { paths } from "../paths";
import { SessionMenu } from "../together/SessionMenu";
import { IconButton } from "../ui/IconButton";
import type { AudioPlayer } from "./AudioPlayer";
import { Cover } from "./Cover";
import { PlayButtons, Scrubber, Volume } from "./controls";
import { SpeechOptions } from "./SpeechOptions";
import { usePlayerState } from "./usePlayerState";

export function PlayerBar({ player }: { player: AudioPlayer }) {
  const entry = usePlayerState(player, "entry");
  const [isInFullView] = useRoute(paths.listening);
  if (isInFullView) return null;
  return (
    <section className="audio-bar" aria-label="Audio player">
      <Link className="audio-bar-title" href={paths.listening} title="Open the player">
        <Cover of={entry.parent} />
        <span className="audio-row-text">
          <strong>{entry.title}</strong>
          <small>{entry.isSpoken ? entry.parent.name : entry.artist}</small>
        </span>
      </Link>
      <PlayButtons player={player} />
      <Scrubber player={player} />
      <div className="audio-bar-options">
        <SpeechOptions player={player} />
        <Volume player={player} />
        <Link className="icon-button" href={paths.listening} aria-label="Queue" title="Queue">
          <ListMusic />
        </Link>
        <SessionMenu player={player} role={player.programme.role} />
        <IconButton icon={X} label="Close the player" onClick={() => player.stop()} />
      </div>
    </section>
  );
}
