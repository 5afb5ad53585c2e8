import type { CreatePlayQueueInput } from "../api/generated";
import type { Role } from "../together/QueuePlayer";
import { currentAudio, showProblem } from "./current";

const loadEngine = () => import("./opening");

/** Replaces what is playing. Like `openAudioQueue`, it shows a failure itself and never rejects. */
export function playAudio(input: CreatePlayQueueInput): Promise<void> {
  return loadEngine()
    .then(({ openSource }) => openSource(input))
    .catch(showProblem);
}

/** Plays a queue that exists, as after a hand-off or in a party. */
export function openAudioQueue(
  queueId: string,
  options: { role: Role; positionMs?: number },
): Promise<void> {
  return loadEngine()
    .then(({ openQueue }) => openQueue(queueId, options))
    .catch(showProblem);
}

/** Makes way for a video, which also gets the media keys. */
export function pauseAudio() {
  currentAudio().player?.makeWay();
}
