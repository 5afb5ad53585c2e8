import { announce, withdraw } from "./announcement";
import { follow } from "./follow";
import { lead } from "./lead";
import type { QueuePlayer, Role } from "./QueuePlayer";

const START_PATIENCE_MS = 2500;

/** Browsers may refuse to play on a page that nobody has touched, as when another device asks. */
function askForClickIfRefused(player: QueuePlayer): () => void {
  const request = {
    text: "This browser needs a click before it plays.",
    action: { label: "Start playing", run: () => player.play() },
  };
  const isPlaying = () => player.place()?.isPlaying;
  const timer = setTimeout(() => {
    if (navigator.userActivation?.hasBeenActive === false && !isPlaying()) announce(request);
  }, START_PATIENCE_MS);
  const stopListening = player.onMilestone(() => isPlaying() && withdraw(request));
  return () => {
    clearTimeout(timer);
    stopListening();
    withdraw(request);
  };
}

/** Ties a player to the server and to other players, until the returned function is called. */
export function joinSession(player: QueuePlayer, role: Role): () => void {
  const leave = role === "owner" ? lead(player) : follow(player);
  const stopAsking = askForClickIfRefused(player);
  return () => {
    stopAsking();
    leave();
  };
}
