import "./ListeningPage.css";
import { Headphones, X } from "lucide-react";
import { Link, useSearchParams } from "wouter";
import { paths } from "../paths";
import { SessionMenu } from "../together/SessionMenu";
import { IconButton } from "../ui/IconButton";
import { Notice } from "../ui/states";
import { usePageTitle } from "../ui/usePageTitle";
import type { AudioPlayer } from "./AudioPlayer";
import { Cover } from "./Cover";
import { PlayButtons, Scrubber, Volume } from "./controls";
import { useAudio } from "./current";
import { Lyrics } from "./Lyrics";
import { QueueList } from "./QueueList";
import { SpeechOptions } from "./SpeechOptions";
import { usePlayerState } from "./usePlayerState";

/** The audio player's full view. */
export function ListeningPage() {
  const player = useAudio(({ player }) => player);
  usePageTitle(useAudio(({ state }) => state?.entry.title) ?? "Player");
  if (player) return <FullPlayer player={player} />;
  return (
    <Notice icon={Headphones} title="Nothing is playing">
      Start an album, an audiobook or a podcast, and it appears here.
    </Notice>
  );
}

function FullPlayer({ player }: { player: AudioPlayer }) {
  const { title, artist, parent, isSpoken, mediaId } = usePlayerState(player, "entry");
  const [search] = useSearchParams();
  const showsLyrics = !isSpoken && search.has("lyrics");
  return (
    <div className="listening">
      <div className="listening-glow">
        <Cover of={parent} />
      </div>
      <section className="listening-now" aria-label="Audio player">
        <Cover of={parent} width={480} />
        <header>
          <h1>{title}</h1>
          <p className="muted">
            {artist !== parent.name && `${artist} · `}
            <Link href={parent.href}>{parent.name}</Link>
          </p>
        </header>
        <Scrubber player={player} />
        <PlayButtons player={player} />
        <div className="listening-options">
          <SpeechOptions player={player} />
          <Volume player={player} />
          <SessionMenu player={player} role={player.programme.role} />
          <IconButton icon={X} label="Close the player" onClick={() => player.stop()} />
        </div>
      </section>
      <div className="stack">
        <nav className="tabs" aria-label="Player">
          <Link href={paths.listening} replace aria-current={!showsLyrics}>
            Queue
          </Link>
          {!isSpoken && (
            <Link href={`${paths.listening}?lyrics`} replace aria-current={showsLyrics}>
              Lyrics
            </Link>
          )}
        </nav>
        {showsLyrics ? <Lyrics player={player} trackId={mediaId} /> : <QueueList player={player} />}
      </div>
    </div>
  );
}
