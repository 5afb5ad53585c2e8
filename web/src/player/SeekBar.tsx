import { useRef, useState } from "react";
import { formatClock } from "../format";
import type { PlaybackState } from "./Playback";

interface SeekBarProps {
  state: PlaybackState;
  onSeek: (position: number) => void;
}

/** Seeks when a drag ends, not during it: each seek may start a transcode. */
export function SeekBar({ state: { position, duration, bufferedUntil }, onSeek }: SeekBarProps) {
  const dragging = useRef(false);
  const [draggedTo, setDraggedTo] = useState<number>();
  const shown = draggedTo ?? position;
  const fraction = (seconds: number) => (duration > 0 ? Math.min(seconds / duration, 1) : 0);

  function finishDrag() {
    dragging.current = false;
    if (draggedTo !== undefined) onSeek(draggedTo);
    setDraggedTo(undefined);
  }

  return (
    <div className="seek-bar">
      <span>{formatClock(shown)}</span>
      <input
        type="range"
        className="slider"
        aria-label="Position"
        aria-valuetext={`${formatClock(shown)} of ${formatClock(duration)}`}
        max={duration}
        step="any"
        value={shown}
        style={{ "--filled": fraction(shown), "--buffered": fraction(bufferedUntil) }}
        onPointerDown={() => {
          dragging.current = true;
        }}
        onPointerUp={finishDrag}
        onPointerCancel={finishDrag}
        onChange={({ target }) => (dragging.current ? setDraggedTo : onSeek)(target.valueAsNumber)}
      />
      <span>{formatClock(duration)}</span>
    </div>
  );
}
