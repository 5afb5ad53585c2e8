import {
  CreatePlayQueueDocument,
  type CreatePlayQueueMutation,
  ExtraDocument,
} from "../api/generated";
import { ApiError, request } from "../api/request";
import { episodeCode, episodeName, extraCategoryName, fullTitle } from "../catalog/facts";
import { joinKnown } from "../format";
import { paths, type WatchOptions } from "../paths";
import { episodeVersions, movieVersions, type Version } from "./versions";

export interface WatchTarget extends WatchOptions {
  kind: string;
  id: string;
  episodeId?: string;
  extraId?: string;
}

export interface QueuePlace {
  queueId: string;
  itemId: string;
}

/** The film, episode or extra being watched. */
export interface Programme {
  /** Where progress is reported. An extra has none. */
  queue?: QueuePlace;
  title: string;
  subtitle: string;
  version: Version;
  /** Seconds into the version. */
  startAt: number;
  nextPath?: string;
}

type Queue = CreatePlayQueueMutation["createPlayQueue"];

export const detailsPath = ({ kind, id }: WatchTarget) =>
  kind === "show" ? paths.show(id) : paths.movie(id);

const nothingToPlay = () => new ApiError("There is no file to play.", "NOT_FOUND");

export function openProgramme(target: WatchTarget): Promise<Programme> {
  return target.extraId ? openExtra(target.extraId) : openQueue(target);
}

async function openExtra(id: string): Promise<Programme> {
  const { extraById: extra } = await request(ExtraDocument, { id });
  const [version] = movieVersions(extra?.mediaFile ?? null);
  if (!extra || !version) throw nothingToPlay();
  return { title: extra.name, subtitle: extraCategoryName(extra.category), version, startAt: 0 };
}

async function openQueue(target: WatchTarget): Promise<Programme> {
  const { createPlayQueue: queue } = await request(CreatePlayQueueDocument, {
    input: {
      sourceType: target.kind === "show" ? "SHOW" : "MOVIE",
      sourceId: target.id,
      startId: target.episodeId,
    },
  });
  const item = queue.currentItem;
  const { movie, episode } = item ?? {};
  const versions = episode
    ? episodeVersions(episode.mediaFileParts)
    : movieVersions(movie?.mediaFile ?? null);
  const version = versions.find(({ id }) => id === target.version) ?? versions[0];
  if (!item || !version) throw nothingToPlay();

  const work = movie ?? episode?.show;
  const nextId = nextEpisodeId(queue);
  return {
    queue: { queueId: queue.id, itemId: item.id },
    title: work ? fullTitle(work) : "",
    subtitle: episode
      ? joinKnown([episodeCode(episode.season?.number, episode.number), episodeName(episode)])
      : joinKnown([movie?.releaseYear, version.clips[0].file.edition]),
    version,
    startAt: target.fromStart ? 0 : resumePosition(queue, version),
    nextPath: nextId && paths.watchEpisode(target.id, nextId),
  };
}

function resumePosition(queue: Queue, { progressOffset, duration }: Version): number {
  const position = Math.max(0, queue.progressInMilliseconds / 1000 - progressOffset);
  // Progress made in a longer edition can lie beyond the end of this one.
  return duration > 0 && position >= duration ? 0 : position;
}

function nextEpisodeId({ playQueueItems, currentItem }: Queue): string | undefined {
  const index = playQueueItems?.findIndex(({ id }) => id === currentItem?.id) ?? -1;
  return index < 0 ? undefined : playQueueItems?.[index + 1]?.episode?.id;
}
