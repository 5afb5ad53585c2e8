// Browsers may refuse to play on a page that nobody has touched, as when another device asks.
import { announce, withdraw } from "./announcement";
import type { QueuePlayer } from "./QueuePlayer";

const CHECK_MS = 1000;

let mayBeRefused = false;

/** To be called before playing at another device's bidding. */
export function noteRemoteStart() {
  mayBeRefused = navigator.userActivation?.hasBeenActive === false;
}

/** Asks for a click when such a start comes to nothing, until the returned function is called. */
export function askForClickIfRefused(player: QueuePlayer): () => void {
  const request = {
    text: "This browser needs a click before it plays.",
    action: { label: "Start playing", run: () => player.play() },
  };
  let hasHadTime = false;
  const timer = setInterval(() => {
    if (mayBeRefused && hasHadTime) {
      mayBeRefused = false;
      announce(request);
    }
    hasHadTime = mayBeRefused;
  }, CHECK_MS);
  const stopListening = player.onMilestone(() => {
    if (!player.place()?.isPlaying) return;
    mayBeRefused = false;
    withdraw(request);
  });
  return () => {
    clearInterval(timer);
    stopListening();
    withdraw(request);
  };
}
