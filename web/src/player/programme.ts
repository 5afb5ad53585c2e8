import type {
  PictureFragment,
  VideoQueueFragment,
  WatchedFileFragment,
  WatchedItemFragment,
} from "../api/generated";
import { episodeCode, episodeName, findPicture, fullTitle, secondsIn } from "../catalog/facts";
import { joinKnown } from "../format";
import { paths } from "../paths";
import { episodeVersions, movieVersions, type Version } from "./versions";

export type WatchedVersion = Version<WatchedFileFragment>;

/** A film, episode or extra that can be watched. */
export interface Programme {
  /** That of its item in the queue, if it is in one. */
  id: string;
  episodeId?: string;
  title: string;
  subtitle: string;
  picture?: PictureFragment;
  detailsPath: string;
  /** Best first. */
  versions: [WatchedVersion, ...WatchedVersion[]];
  /** Where the viewer last left it, in seconds into the best version. */
  resumeAt: number;
}

function programmeOf({ id, movie, episode }: WatchedItemFragment): Programme[] {
  const work = movie ?? episode?.show;
  const [best, ...others] = episode
    ? episodeVersions(episode.mediaFileParts)
    : movieVersions(movie?.mediaFile ?? null);
  if (!work || !best) return [];
  return [
    {
      id,
      episodeId: episode?.id,
      title: fullTitle(work),
      subtitle: episode
        ? joinKnown([episodeCode(episode.season?.number, episode.number), episodeName(episode)])
        : joinKnown([movie?.releaseYear]),
      picture: episode?.images?.[0] ?? findPicture(work, "BACKGROUND"),
      detailsPath: episode ? paths.show(work.id) : paths.movie(work.id),
      versions: [best, ...others],
      resumeAt: secondsIn(episode ?? movie ?? {}, best),
    },
  ];
}

/** Leaves out the items that have no video to play. */
export const programmesOf = (queue: VideoQueueFragment) =>
  (queue.playQueueItems ?? []).flatMap(programmeOf);

/** A position as the server counts it, in seconds into a version. */
export const positionIn = ({ progressOffset }: Version, progressMs: number) =>
  Math.max(0, progressMs / 1000 - progressOffset);

/** Progress made in a longer edition can lie beyond the end of this one. */
export const startWithin = ({ duration }: Version, position: number) =>
  duration > 0 && position >= duration ? 0 : position;
