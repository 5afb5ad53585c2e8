import {
  type AudioQueueFragment,
  CreateAudioQueueDocument,
  type CreatePlayQueueInput,
  ReadAudioQueueDocument,
  type RepeatMode,
} from "../api/generated";
import { failedWith, request } from "../api/request";
import type { Role } from "../together/QueuePlayer";
import { joinSession } from "../together/session";
import { AudioPlayer } from "./AudioPlayer";
import { changeCurrentAudio, currentAudio } from "./current";
import { neighbour } from "./entries";
import { releaseMediaSession, showInMediaSession } from "./mediaSession";
import { type RememberedQueue, rememberQueue } from "./remembered";
import { entriesOf } from "./ServerQueue";

interface Opening {
  role?: Role;
  positionMs?: number;
  source?: CreatePlayQueueInput;
  repeatMode?: RepeatMode;
  isPlaying?: boolean;
}

export async function openSource(source: CreatePlayQueueInput, opening: Opening = {}) {
  const { queue } = await request(CreateAudioQueueDocument, { input: source });
  open(queue, { ...opening, source });
}

export async function openQueue(id: string, opening: Opening) {
  const { queue } = await request(ReadAudioQueueDocument, { id });
  if (!queue) throw new Error("That queue is gone, or is not shared with you.");
  open(queue, opening);
}

/** Brings the player back, paused. A queue that has gone since is no fault. */
export async function reopenQueue({ queueId, ...opening }: RememberedQueue) {
  const { queue } = await request(ReadAudioQueueDocument, { id: queueId });
  if (currentAudio().player) return;
  rememberQueue(undefined);
  if (queue) open(queue, { ...opening, isPlaying: false });
}

export function canToggleShuffle({ programme: { source } }: AudioPlayer): boolean {
  return source !== undefined && ["ALBUM", "PLAYLIST", "FILTER"].includes(source.sourceType);
}

/** The server fixes a queue's order when it makes it, so this makes another from the same source. */
export async function toggleShuffle({ programme, state }: AudioPlayer) {
  if (!programme.source) return;
  const source = { ...programme.source, shuffle: !programme.isShuffled };
  const { entry, time, isPlaying, repeatMode } = state;
  try {
    const opening = { isPlaying, repeatMode, positionMs: time * 1000 };
    await openSource({ ...source, startId: entry.mediaId }, opening);
  } catch (error) {
    // The track was added by hand, or the source cannot be shuffled from a given start.
    if (!failedWith(error, "BAD_REQUEST")) throw error;
    await openSource({ ...source, startId: undefined }, { isPlaying, repeatMode });
  }
}

function open(queue: AudioQueueFragment, opening: Opening) {
  const { role = "owner", repeatMode = "NONE", isPlaying = true, source, positionMs } = opening;
  const entries = entriesOf(queue);
  const current = entries.find(({ id }) => id === queue.currentItemId);
  const entry = current?.file ? current : current && neighbour(entries, current, "after");
  if (!entry) throw new Error("There is nothing here that can be played yet.");
  const time =
    entry === current ? (positionMs ?? queue.progressInMilliseconds) / 1000 : entry.resumeAt;

  currentAudio().player?.stop();
  let leaveSession: (() => void) | undefined;
  const player = new AudioPlayer(
    { queueId: queue.id, role, isShuffled: queue.shuffle, source },
    { entries, entry, time, isPlaying, repeatMode },
    {
      onState: (state) => changeCurrentAudio({ state }),
      onStop() {
        leaveSession?.();
        stopPublishing();
        releaseMediaSession();
        rememberQueue(undefined);
        changeCurrentAudio({ player: undefined, state: undefined, problem: undefined });
      },
    },
  );
  function publish() {
    showInMediaSession(player);
    const { repeatMode, isPlaying } = player.state;
    // A player that has only come back after a reload must not claim the session.
    if (isPlaying) leaveSession ??= joinSession(player, role);
    if (role === "owner") rememberQueue({ queueId: queue.id, source, repeatMode });
  }
  const stopPublishing = player.onMilestone(publish);
  changeCurrentAudio({ player, problem: undefined });
  publish();
}
