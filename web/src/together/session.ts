import { askForClickIfRefused } from "./autoplay";
import { follow } from "./follow";
import { lead } from "./lead";
import type { QueuePlayer, Role } from "./QueuePlayer";

/** Ties a player to the server and to other players, until the returned function is called. */
export function joinSession(player: QueuePlayer, role: Role): () => void {
  const leave = role === "owner" ? lead(player) : follow(player);
  const stopAsking = askForClickIfRefused(player);
  return () => {
    stopAsking();
    leave();
  };
}
