import type { DescriptionFragment, PictureFragment, ProgressFragment } from "../api/generated";
import { joinKnown } from "../format";
import type { Version } from "../player/versions";

export function findPicture(
  owner: { images: PictureFragment[] | null } | undefined,
  type: "COVER" | "BACKGROUND",
): PictureFragment | undefined {
  return owner?.images?.find((image) => image.type === type);
}

/** The metadata in the language of this interface, or else the first there is. */
export function findDescription<About extends { language: string | null }>({
  metadata,
}: {
  metadata: About[] | null;
}) {
  return metadata?.find(({ language }) => language === "eng") ?? metadata?.[0];
}

/** The title from the metadata, which can hold what a file name cannot. */
export function fullTitle(work: { name: string; metadata: DescriptionFragment[] | null }): string {
  return findDescription(work)?.title || work.name;
}

const extraCategoryNames: Record<string, string> = {
  trailer: "Trailer",
  featurette: "Featurette",
  behind_the_scenes: "Behind the scenes",
  deleted_scene: "Deleted scene",
  interview: "Interview",
  scene: "Scene",
  short: "Short",
};

export const extraCategoryName = (category: string) => extraCategoryNames[category] ?? "Extra";

export const seasonName = (number: number) => (number === 0 ? "Specials" : `Season ${number}`);

export function episodeName(episode: {
  number: number;
  name: string | null;
  metadata: Pick<DescriptionFragment, "language" | "title">[] | null;
}): string {
  return findDescription(episode)?.title || episode.name || `Episode ${episode.number}`;
}

export const episodeCode = (season: number | undefined, episode: number) =>
  joinKnown([season !== undefined && `S${season}`, `E${episode}`], " ");

interface Watchable {
  watchStatus?: ProgressFragment[] | null;
}

// The server lists the newest status first.
export const isWatched = (item: Watchable) => item.watchStatus?.[0]?.watched ?? false;

/** How many seconds into its version an item was left; zero if unstarted or finished. */
export function secondsIn(item: Watchable, version: Version | undefined): number {
  const status = item.watchStatus?.[0];
  if (!status || status.watched || !version) return 0;
  return Math.max(0, status.progressInMilliseconds / 1000 - version.progressOffset);
}
