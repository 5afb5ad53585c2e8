import "./StartButtons.css";
import { Play, Shuffle } from "lucide-react";

/** The main buttons of an album, an artist or a playlist. */
export function StartButtons({
  onPlay,
  onShuffle,
}: {
  onPlay: () => void;
  onShuffle?: () => void;
}) {
  return (
    <>
      <button type="button" className="button primary large" onClick={onPlay}>
        <Play fill="currentColor" />
        Play
      </button>
      {onShuffle && (
        <button
          type="button"
          className="button large shuffle-button"
          aria-label="Shuffle"
          onClick={onShuffle}
        >
          <Shuffle />
          <span>Shuffle</span>
        </button>
      )}
    </>
  );
}
