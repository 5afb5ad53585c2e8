import { useEffect } from "react";
import { imageUrl } from "../api/media";
import type { PlaybackState } from "./Playback";
import type { Programme } from "./programme";
import type { Screening } from "./Screening";
import { SKIP_SECONDS } from "./shortcuts";

const ARTWORK_WIDTH = 640;
const session: MediaSession | undefined = navigator.mediaSession;

/** Shows what is playing in the system's media controls, and obeys them. */
export function useMediaSession(screening: Screening, programme: Programme, state: PlaybackState) {
  const hasPrevious = screening.neighbour(-1) !== undefined;
  const hasNext = screening.neighbour(1) !== undefined;

  useEffect(() => {
    if (!session) return;
    const playback = () => screening.state.playback;
    const handlers: [MediaSessionAction, MediaSessionActionHandler | null][] = [
      ["play", () => playback().setPaused(false)],
      ["pause", () => playback().setPaused(true)],
      ["seekto", ({ seekTime = 0 }) => playback().seek(seekTime)],
      ["seekbackward", ({ seekOffset }) => playback().skip(-(seekOffset ?? SKIP_SECONDS))],
      ["seekforward", ({ seekOffset }) => playback().skip(seekOffset ?? SKIP_SECONDS)],
      ["previoustrack", hasPrevious ? () => screening.move(-1) : null],
      ["nexttrack", hasNext ? () => screening.move(1) : null],
    ];
    const { title, subtitle, picture } = programme;
    const artwork = picture ? [{ src: imageUrl(picture.id, ARTWORK_WIDTH) }] : [];
    session.metadata = new MediaMetadata({ title, artist: subtitle, artwork });
    for (const [action, handler] of handlers) session.setActionHandler(action, handler);
    return () => {
      session.metadata = null;
      session.setPositionState();
      for (const [action] of handlers) session.setActionHandler(action, null);
    };
  }, [screening, programme, hasPrevious, hasNext]);

  // The element knows only its own file, which may be one part or hold several episodes.
  const { duration, speed: playbackRate } = state;
  const position = Math.min(Math.floor(state.position), duration);
  useEffect(() => {
    if (duration > 0) session?.setPositionState({ duration, position, playbackRate });
  }, [duration, position, playbackRate]);
}
