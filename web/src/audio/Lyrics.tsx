import { MicVocal } from "lucide-react";
import { useMemo } from "react";
import { TrackLyricsDocument } from "../api/generated";
import { useApiQuery } from "../api/hooks";
import { Loaded, Notice } from "../ui/states";
import type { AudioPlayer } from "./AudioPlayer";
import { useAudio } from "./current";
import { lineAt, parseLyrics } from "./lrc";

export function Lyrics({ player, trackId }: { player: AudioPlayer; trackId: string }) {
  return (
    <Loaded query={useApiQuery(TrackLyricsDocument, { id: trackId })}>
      {({ trackById }) =>
        trackById?.lyrics ? (
          <Lines key={trackId} player={player} lyrics={trackById.lyrics} />
        ) : (
          <Notice icon={MicVocal} title="This track has no lyrics">
            They come from its tags, or from an .lrc file beside it.
          </Notice>
        )
      }
    </Loaded>
  );
}

/** Scrolls the lyrics alone, where `scrollIntoView` would move the page too. */
function centre(line: HTMLElement | null) {
  const list = line?.parentElement;
  if (line && list) list.scrollTop = line.offsetTop - (list.clientHeight - line.clientHeight) / 2;
}

function Lines({ player, lyrics }: { player: AudioPlayer; lyrics: string }) {
  const lines = useMemo(() => parseLyrics(lyrics), [lyrics]);
  const sung = useAudio(() => lineAt(lines, player.state.time));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <ol className="lyrics" aria-label="Lyrics" tabIndex={0}>
      {lines.map(({ seconds, text }, index) => (
        <li
          // biome-ignore lint/suspicious/noArrayIndexKey: lines repeat, and never change places
          key={index}
          ref={index === sung ? centre : undefined}
          aria-current={index === sung || undefined}
        >
          {seconds === undefined || !text ? (
            text
          ) : (
            <button type="button" onClick={() => player.seek(seconds * 1000)}>
              {text}
            </button>
          )}
        </li>
      ))}
    </ol>
  );
}
