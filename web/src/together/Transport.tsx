import "./Transport.css";
import { useMutation } from "@tanstack/react-query";
import { Pause, Play, Repeat, Repeat1, SkipBack, SkipForward, Square } from "lucide-react";
import { useEffect, useEffectEvent, useState } from "react";
import type { LiveSessionFragment, SendPlaybackCommandMutationVariables } from "../api/generated";
import { formatClock } from "../format";
import { IconButton } from "../ui/IconButton";
import { InlineError } from "../ui/states";
import { commandPlayer } from "./commands";
import { usePosition } from "./usePosition";

const REPEAT = {
  NONE: { label: "Repeat: off", next: "ALL" },
  ALL: { label: "Repeat: all", next: "ONE" },
  ONE: { label: "Repeat: one", next: "NONE" },
} as const;

/** The slider must rest this long before the player seeks, as each seek may start a transcode. */
const REST_MS = 250;
/** The slider then stays where it was put, for as long as the player may take to answer. */
const HOLD_MS = 2000;

export function useRemote(queueId: string) {
  return useMutation({
    mutationFn: (order: Omit<SendPlaybackCommandMutationVariables, "queueId">) =>
      commandPlayer({ ...order, queueId }),
  });
}

/** The buttons and the slider of a remote control. */
export function Transport({ session }: { session: LiveSessionFragment }) {
  const { mutate: send, error } = useRemote(session.playQueueId);
  const isPlaying = session.playState === "PLAYING";
  const repeatMode = session.repeatMode ?? "NONE";
  return (
    <div className="transport">
      <Position session={session} onSeek={(positionMs) => send({ command: "SEEK", positionMs })} />
      <div className="transport-buttons">
        <IconButton
          icon={repeatMode === "ONE" ? Repeat1 : Repeat}
          label={REPEAT[repeatMode].label}
          data-on={repeatMode !== "NONE"}
          onClick={() => send({ command: "SET_REPEAT", repeatMode: REPEAT[repeatMode].next })}
        />
        <IconButton
          icon={SkipBack}
          label="Previous"
          onClick={() => send({ command: "PREVIOUS" })}
        />
        <IconButton
          className="icon-button transport-main"
          icon={isPlaying ? Pause : Play}
          label={isPlaying ? "Pause" : "Play"}
          onClick={() => send({ command: isPlaying ? "PAUSE" : "PLAY" })}
        />
        <IconButton icon={SkipForward} label="Next" onClick={() => send({ command: "NEXT" })} />
        <IconButton icon={Square} label="Stop" onClick={() => send({ command: "STOP" })} />
      </div>
      <InlineError error={error} />
    </div>
  );
}

interface PositionProps {
  session: LiveSessionFragment;
  onSeek: (positionMs: number) => void;
}

function Position({ session, onSeek }: PositionProps) {
  const [wanted, setWanted] = useState<number>();
  const seek = useEffectEvent(onSeek);
  useEffect(() => {
    if (wanted === undefined) return;
    const rest = setTimeout(() => seek(wanted * 1000), REST_MS);
    const hold = setTimeout(() => setWanted(undefined), HOLD_MS);
    return () => {
      clearTimeout(rest);
      clearTimeout(hold);
    };
  }, [wanted]);

  const reported = usePosition(session) / 1000;
  const seconds = wanted ?? Math.floor(reported);
  const duration = Math.floor((session.durationInMilliseconds ?? 0) / 1000);
  return (
    <div className="transport-position">
      <span>{formatClock(seconds)}</span>
      <input
        type="range"
        aria-label="Position"
        aria-valuetext={`${formatClock(seconds)} of ${formatClock(duration)}`}
        max={duration}
        value={seconds}
        onChange={({ target }) => setWanted(target.valueAsNumber)}
      />
      <span>{formatClock(duration)}</span>
    </div>
  );
}
