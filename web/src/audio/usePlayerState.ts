import type { AudioPlayer, AudioState } from "./AudioPlayer";
import { useAudio } from "./current";

/** One part of a player's state, so that only what shows the clock renders as it runs. */
export function usePlayerState<Key extends keyof AudioState>(player: AudioPlayer, key: Key) {
  return useAudio(() => player.state[key]);
}
