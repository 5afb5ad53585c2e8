import { navigate } from "wouter/use-browser-location";
import { HasChaptersDocument, type MediaType, QueueKindDocument } from "../api/generated";
import { request } from "../api/request";
import { openAudioQueue, playAudio } from "../audio/commands";
import { paths } from "../paths";
import type { Role } from "./QueuePlayer";

export const isVideo = (type: MediaType | null) => type === "MOVIE" || type === "EPISODE";

/** Opens an existing queue in whichever player suits it. */
export async function openQueue(queueId: string, role: Role, positionMs?: number) {
  const item = (await request(QueueKindDocument, { queueId })).getPlayQueue?.currentItem;
  if (!item) throw new Error("This session has ended, or is not open to you.");
  if (!isVideo(item.type)) return openAudioQueue(queueId, { role, positionMs });
  navigate(paths.watchQueue(queueId, { follow: role === "follower", positionMs }));
}

/** `type` is that of the items, and `sourceId` what holds them, such as a show or an album. */
export async function openMedia(type: MediaType, sourceId: string, startId: string | null) {
  switch (type) {
    case "MOVIE":
      return navigate(paths.watchMovie(sourceId));
    case "EPISODE":
      return navigate(startId ? paths.watchEpisode(sourceId, startId) : paths.watchShow(sourceId));
    case "TRACK":
      return playAudio({ sourceType: "ALBUM", sourceId, startId });
    case "PODCAST_EPISODE":
      return playAudio({ sourceType: "PODCAST", sourceId, startId });
    case "COMIC":
      return navigate(paths.read(sourceId));
    case "BOOK":
    case "CHAPTER": {
      const { bookById } = await request(HasChaptersDocument, { id: sourceId });
      if (!bookById?.chapters?.length) return navigate(paths.read(sourceId));
      return playAudio({ sourceType: "BOOK", sourceId, startId });
    }
  }
}
