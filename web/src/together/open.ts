import { navigate } from "wouter/use-browser-location";
import {
  type CreatePlayQueueInput,
  HasChaptersDocument,
  type LiveSessionFragment,
  type MediaType,
  QueueKindDocument,
} from "../api/generated";
import { request } from "../api/request";
import { openAudioQueue, playAudio } from "../audio/commands";
import { paths } from "../paths";
import { serverNow } from "./clock";
import { commandDevice } from "./commands";
import { thisDeviceId } from "./identity";
import { positionAt } from "./inStep";
import type { Role } from "./QueuePlayer";

const HAND_OFF_PATIENCE_MS = 4000;

/** Tells whether a hand-off that was asked for has arrived. */
let queuesOpened = 0;

export const isVideo = (type: MediaType | null) => type === "MOVIE" || type === "EPISODE";

/** Another device may ask for audio while a video is on the screen. */
function closeVideo() {
  if (location.pathname.startsWith("/watch/")) navigate(paths.home);
}

function listenTo(source: CreatePlayQueueInput) {
  closeVideo();
  return playAudio(source);
}

/** Opens an existing queue in whichever player suits it. */
export async function openQueue(queueId: string, role: Role, positionMs?: number) {
  queuesOpened++;
  const item = (await request(QueueKindDocument, { queueId })).getPlayQueue?.currentItem;
  if (!item) throw new Error("This session has ended, or is not open to you.");
  if (isVideo(item.type)) {
    return navigate(paths.watchQueue(queueId, { follow: role === "follower", positionMs }));
  }
  closeVideo();
  await openAudioQueue(queueId, { role, positionMs });
}

export function openSession(session: LiveSessionFragment, role: Role) {
  return openQueue(session.playQueueId, role, Math.round(positionAt(session, serverNow())));
}

/** The device that plays knows the exact place, and must stop, so it is asked to hand over. */
export async function moveHere(session: LiveSessionFragment) {
  const { deviceId, playQueueId: queueId } = session;
  if (deviceId) {
    const openedBefore = queuesOpened;
    await commandDevice({
      deviceId,
      command: "HANDOFF_QUEUE",
      queueId,
      targetDeviceId: thisDeviceId,
    });
    await new Promise((resolve) => setTimeout(resolve, HAND_OFF_PATIENCE_MS));
    if (queuesOpened !== openedBefore) return;
    // A closed tab leaves its session behind, paused, with nobody to hand it over.
    if (session.playState === "PLAYING") throw new Error("That device does not answer.");
  }
  await openSession(session, "owner");
}

/** `type` is that of the items, and `sourceId` what holds them, such as a show or an album. */
export async function openMedia(type: MediaType, sourceId: string, startId: string | null) {
  switch (type) {
    case "MOVIE":
      return navigate(paths.watchMovie(sourceId));
    case "EPISODE":
      return navigate(startId ? paths.watchEpisode(sourceId, startId) : paths.watchShow(sourceId));
    case "TRACK":
      return listenTo({ sourceType: "ALBUM", sourceId, startId });
    case "PODCAST_EPISODE":
      return listenTo({ sourceType: "PODCAST", sourceId, startId });
    case "COMIC":
      return navigate(paths.read(sourceId));
    case "BOOK":
    case "CHAPTER": {
      const { bookById } = await request(HasChaptersDocument, { id: sourceId });
      if (!bookById?.chapters?.length) return navigate(paths.read(sourceId));
      return listenTo({ sourceType: "BOOK", sourceId, startId });
    }
  }
}
