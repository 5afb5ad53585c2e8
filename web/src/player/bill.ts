import {
  CreateVideoQueueDocument,
  ExtraDocument,
  VideoQueueDocument,
  VideoSettingsDocument,
} from "../api/generated";
import { ApiError, request } from "../api/request";
import { extraCategoryName } from "../catalog/facts";
import { paths, type WatchOptions } from "../paths";
import type { Settings } from "./choices";
import { type Programme, positionIn, programmesOf, type WatchedVersion } from "./programme";
import { movieVersions } from "./versions";

export interface WatchRoute {
  /** `film`, `show` or `queue`. */
  kind: string;
  id: string;
  episodeId?: string;
  extraId?: string;
}

export type WatchTarget = WatchRoute & WatchOptions;

/** What a visit to the player is to show, and where it begins. */
export interface Bill {
  /** An extra has no queue. */
  queueId?: string;
  programmes: Programme[];
  first: Programme;
  version: WatchedVersion;
  /** Seconds into the version. */
  startAt: number;
  settings: Settings;
}

export function detailsPath({ kind, id }: WatchRoute): string {
  if (kind === "queue") return paths.home;
  return kind === "show" ? paths.show(id) : paths.movie(id);
}

const nothingToPlay = () => new ApiError("There is no file to play.", "NOT_FOUND");

export async function openBill(target: WatchTarget): Promise<Bill> {
  const [bill, { userSettings }] = await Promise.all([
    target.extraId ? openExtra(target.extraId, target) : openQueue(target),
    request(VideoSettingsDocument, {}),
  ]);
  return { ...bill, settings: userSettings };
}

async function openExtra(id: string, owner: WatchRoute) {
  const { extraById: extra } = await request(ExtraDocument, { id });
  const [version] = movieVersions(extra?.mediaFile ?? null);
  if (!extra || !version) throw nothingToPlay();
  const first: Programme = {
    id,
    title: extra.name,
    subtitle: extraCategoryName(extra.category),
    detailsPath: detailsPath(owner),
    versions: [version],
    resumeAt: 0,
  };
  return { programmes: [first], first, version, startAt: 0 };
}

async function findQueue({ kind, id, episodeId }: WatchRoute) {
  if (kind === "queue") return (await request(VideoQueueDocument, { id })).getPlayQueue;
  const sourceType = kind === "show" ? "SHOW" : "MOVIE";
  const input = { sourceType, sourceId: id, startId: episodeId } as const;
  return (await request(CreateVideoQueueDocument, { input })).createPlayQueue;
}

async function openQueue(target: WatchTarget) {
  const queue = await findQueue(target);
  if (!queue) throw new ApiError("This queue is gone, or is not shared with you.", "NOT_FOUND");
  const programmes = programmesOf(queue);
  const first = programmes.find(({ id }) => id === queue.currentItemId);
  if (!first) throw nothingToPlay();
  const version = first.versions.find(({ id }) => id === target.version) ?? first.versions[0];
  const progressMs = target.positionMs ?? queue.progressInMilliseconds;
  const startAt = target.fromStart ? 0 : positionIn(version, progressMs);
  return { queueId: queue.id, programmes, first, version, startAt };
}
