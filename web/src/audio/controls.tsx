import "./controls.css";
import {
  Pause,
  Play,
  Repeat,
  Repeat1,
  RotateCcw,
  RotateCw,
  Shuffle,
  SkipBack,
  SkipForward,
  Volume2,
  VolumeX,
} from "lucide-react";
import { useRef, useState } from "react";
import { formatClock } from "../format";
import { IconButton } from "../ui/IconButton";
import type { AudioPlayer } from "./AudioPlayer";
import { showProblem } from "./current";
import { SKIP_BACK_S, SKIP_FORWARD_S } from "./mediaSession";
import { canToggleShuffle, toggleShuffle } from "./opening";
import { usePlayerState } from "./usePlayerState";

const KEY_STEPS_S: Record<string, number> = { ArrowLeft: -5, ArrowRight: 5 };

const repeatModes = {
  NONE: { label: "Repeat: off", icon: Repeat, next: "ALL" },
  ALL: { label: "Repeat: all", icon: Repeat, next: "ONE" },
  ONE: { label: "Repeat: one", icon: Repeat1, next: "NONE" },
} as const;

export function PlayButtons({ player }: { player: AudioPlayer }) {
  const { isSpoken } = usePlayerState(player, "entry");
  const isPlaying = usePlayerState(player, "isPlaying");
  const repeatMode = usePlayerState(player, "repeatMode");
  const repeat = repeatModes[repeatMode];
  const isFollower = player.programme.role === "follower";
  return (
    <div className="audio-buttons">
      {isSpoken ? (
        <IconButton
          icon={RotateCcw}
          label={`Back ${SKIP_BACK_S} seconds`}
          disabled={isFollower}
          onClick={() => player.skipBy(-SKIP_BACK_S)}
        />
      ) : (
        <IconButton
          icon={Shuffle}
          label="Shuffle"
          aria-pressed={player.programme.isShuffled}
          disabled={!canToggleShuffle(player)}
          onClick={() => toggleShuffle(player).catch(showProblem)}
        />
      )}
      <IconButton
        icon={SkipBack}
        label="Previous"
        className="icon-button audio-step"
        disabled={isFollower}
        onClick={() => player.previous()}
      />
      <IconButton
        icon={isPlaying ? Pause : Play}
        label={isPlaying ? "Pause" : "Play"}
        className="icon-button audio-play"
        onClick={() => (isPlaying ? player.pause() : player.play())}
      />
      <IconButton
        icon={SkipForward}
        label="Next"
        className="icon-button audio-step audio-next"
        disabled={isFollower}
        onClick={() => player.next()}
      />
      {isSpoken ? (
        <IconButton
          icon={RotateCw}
          label={`Forward ${SKIP_FORWARD_S} seconds`}
          disabled={isFollower}
          onClick={() => player.skipBy(SKIP_FORWARD_S)}
        />
      ) : (
        <IconButton
          icon={repeat.icon}
          label={repeat.label}
          data-active={repeatMode !== "NONE"}
          disabled={isFollower}
          onClick={() => player.setRepeatMode(repeat.next)}
        />
      )}
    </div>
  );
}

/** Spans the entry, which may be one chapter of its file. Seeks when a drag ends. */
export function Scrubber({ player }: { player: AudioPlayer }) {
  const { start, end } = usePlayerState(player, "entry");
  const time = usePlayerState(player, "time");
  const isDragging = useRef(false);
  const [draggedTo, setDraggedTo] = useState<number>();
  const length = end - start;
  const shown = draggedTo ?? time - start;
  const seek = (seconds: number) => player.seek((start + seconds) * 1000);

  function finishDrag() {
    isDragging.current = false;
    if (draggedTo !== undefined) seek(draggedTo);
    setDraggedTo(undefined);
  }

  return (
    <div className="audio-scrubber">
      <span>{formatClock(shown)}</span>
      <input
        type="range"
        className="audio-slider"
        aria-label="Position"
        aria-valuetext={`${formatClock(shown)} of ${formatClock(length)}`}
        max={length}
        step="any"
        value={shown}
        disabled={player.programme.role === "follower"}
        style={{ "--filled": length > 0 ? Math.min(shown / length, 1) : 0 }}
        onPointerDown={() => {
          isDragging.current = true;
        }}
        onPointerUp={finishDrag}
        onPointerCancel={finishDrag}
        onKeyDown={(event) => {
          const step = KEY_STEPS_S[event.key];
          if (!step) return;
          event.preventDefault();
          player.skipBy(step);
        }}
        onChange={({ target }) => (isDragging.current ? setDraggedTo : seek)(target.valueAsNumber)}
      />
      <span>{formatClock(length)}</span>
    </div>
  );
}

export function Volume({ player }: { player: AudioPlayer }) {
  const volume = usePlayerState(player, "volume");
  const beforeMuting = useRef(1);
  function toggleMute() {
    if (volume > 0) beforeMuting.current = volume;
    player.setLevel("volume", volume > 0 ? 0 : beforeMuting.current);
  }
  return (
    <div className="audio-volume">
      <IconButton
        icon={volume > 0 ? Volume2 : VolumeX}
        label={volume > 0 ? "Mute" : "Unmute"}
        onClick={toggleMute}
      />
      <input
        type="range"
        className="audio-slider"
        aria-label="Volume"
        max={1}
        step={0.05}
        value={volume}
        style={{ "--filled": volume }}
        onChange={({ target }) => player.setLevel("volume", target.valueAsNumber)}
      />
    </div>
  );
}
