import "./Prompts.css";
import { Play, SkipForward, X } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { Artwork } from "../catalog/Artwork";
import { formatClock } from "../format";
import { IconButton } from "../ui/IconButton";
import type { PlaybackState } from "./Playback";
import type { Programme } from "./programme";
import type { Screening } from "./Screening";
import { currentSegment, isNearEnd } from "./segments";

/** Offers to skip the intro and the credits of one programme, and to go on to the next. */
export function Prompts({ screening, state }: { screening: Screening; state: PlaybackState }) {
  const { programme, playback } = screening.state;
  const [isDismissed, setDismissed] = useState(false);
  const isShowing = state.started && !state.ended;
  const segment = isShowing ? currentSegment(state, programme.episodeId) : undefined;
  const next = screening.neighbour(1);

  // Each is skipped once, so that a viewer can go back to it. The last credits are left to run.
  const skipped = useRef(new Set<string>());
  useEffect(() => {
    if (!segment || !playback.settings.autoSkipIntro || skipped.current.has(segment.type)) return;
    if (state.paused || (segment.type === "OUTRO" && !next)) return;
    skipped.current.add(segment.type);
    playback.seek(segment.end);
  });

  const isEnding = isShowing && (segment?.type === "OUTRO" || isNearEnd(state));
  const upNext = isEnding && !isDismissed ? next : undefined;
  const cardDoesTheSame = upNext && segment?.end === state.duration;
  return (
    <div className="player-prompts">
      {segment && !cardDoesTheSame && (
        <button type="button" className="button primary" onClick={() => playback.seek(segment.end)}>
          <SkipForward />
          {segment.type === "INTRO" ? "Skip intro" : "Skip credits"}
        </button>
      )}
      {upNext && (
        <NextCard
          programme={upNext}
          secondsLeft={(state.duration - state.position) / state.speed}
          onPlay={() => screening.move(1)}
          onDismiss={() => setDismissed(true)}
        />
      )}
    </div>
  );
}

interface NextCardProps {
  programme: Programme;
  secondsLeft: number;
  onPlay: () => void;
  onDismiss: () => void;
}

function NextCard({ programme, secondsLeft, onPlay, onDismiss }: NextCardProps) {
  return (
    <section className="next-card" aria-label="Up next">
      <Artwork picture={programme.picture} name={programme.title} shape="still" width={320} />
      <div>
        <p className="muted">Up next in {formatClock(Math.ceil(secondsLeft))}</p>
        <h2>{programme.episodeId ? programme.subtitle : programme.title}</h2>
        <button type="button" className="button primary" onClick={onPlay}>
          <Play />
          Play now
        </button>
      </div>
      <IconButton icon={X} label="Hide" onClick={onDismiss} />
    </section>
  );
}
