import { type PointerEvent, useRef, useState } from "react";
import { formatClock } from "../format";
import type { Playback, PlaybackState } from "./Playback";
import { SeekPreview } from "./SeekPreview";

/** Seeks when a drag ends, not during it: each seek may start a transcode. */
export function SeekBar({ playback, state }: { playback: Playback; state: PlaybackState }) {
  const { position, duration, bufferedUntil } = state;
  const dragging = useRef(false);
  const [draggedTo, setDraggedTo] = useState<number>();
  const [pointedAt, setPointedAt] = useState<number>();
  const shown = draggedTo ?? position;
  const previewed = draggedTo ?? pointedAt;
  const fraction = (seconds: number) => (duration > 0 ? Math.min(seconds / duration, 1) : 0);

  function finishDrag() {
    dragging.current = false;
    if (draggedTo !== undefined) playback.seek(draggedTo);
    setDraggedTo(undefined);
  }

  function point({ clientX, currentTarget }: PointerEvent) {
    const { left, width } = currentTarget.getBoundingClientRect();
    setPointedAt(Math.min(Math.max((clientX - left) / width, 0), 1) * duration);
  }

  return (
    <div className="seek-bar">
      <span>{formatClock(shown)}</span>
      <div className="seek-track">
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
          onPointerMove={point}
          onPointerLeave={() => setPointedAt(undefined)}
          onChange={({ target }) =>
            dragging.current
              ? setDraggedTo(target.valueAsNumber)
              : playback.seek(target.valueAsNumber)
          }
        />
        {previewed !== undefined && (
          <SeekPreview
            version={playback.version}
            position={previewed}
            fraction={fraction(previewed)}
          />
        )}
      </div>
      <span>{formatClock(duration)}</span>
    </div>
  );
}
