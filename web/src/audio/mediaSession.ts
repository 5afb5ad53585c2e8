import { imageUrl } from "../api/media";
import type { AudioPlayer } from "./AudioPlayer";

export const SKIP_BACK_S = 15;
export const SKIP_FORWARD_S = 30;

const session: MediaSession | undefined = navigator.mediaSession;
let takenActions: MediaSessionAction[] = [];

function handlersOf(player: AudioPlayer): [MediaSessionAction, MediaSessionActionHandler][] {
  const { start, isSpoken } = player.state.entry;
  const skips: ReturnType<typeof handlersOf> = [
    ["seekbackward", ({ seekOffset }) => player.skipBy(-(seekOffset ?? SKIP_BACK_S))],
    ["seekforward", ({ seekOffset }) => player.skipBy(seekOffset ?? SKIP_FORWARD_S)],
  ];
  return [
    ["play", () => player.play()],
    ["pause", () => player.pause()],
    ["previoustrack", () => player.previous()],
    ["nexttrack", () => player.next()],
    ["seekto", ({ seekTime = 0 }) => player.seek((start + seekTime) * 1000)],
    // Lock screens show these in place of previous and next.
    ...(isSpoken ? skips : []),
  ];
}

/** Tells the lock screen and the media keys what is playing. */
export function showInMediaSession(player: AudioPlayer) {
  const { entry, time, isPlaying, speed } = player.state;
  if (!session || (!isPlaying && takenActions.length === 0)) return;
  const { title, artist, parent, start, end, isSpoken } = entry;
  const artwork = parent.cover ? [{ src: imageUrl(parent.cover.id, 480) }] : [];
  const handlers = handlersOf(player);
  dropHandlers();
  for (const [action, handler] of handlers) session.setActionHandler(action, handler);
  takenActions = handlers.map(([action]) => action);
  session.metadata = new MediaMetadata({ title, artist, album: parent.name, artwork });
  session.playbackState = isPlaying ? "playing" : "paused";
  session.setPositionState({
    duration: end - start,
    position: Math.max(0, Math.min(time, end) - start),
    playbackRate: isSpoken ? speed : 1,
  });
}

function dropHandlers() {
  for (const action of takenActions) session?.setActionHandler(action, null);
  takenActions = [];
}

export function releaseMediaSession() {
  if (!session || takenActions.length === 0) return;
  dropHandlers();
  session.metadata = null;
  session.playbackState = "none";
  session.setPositionState();
}
