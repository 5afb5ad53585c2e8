import type { RankKind, SortingEnum, SortingOrder } from "../api/generated";
import type { Listing } from "./listings";

export interface Sort {
  /** What the address says after `?sort=`. */
  id: string;
  label: string;
  sorting: SortingEnum;
  order: SortingOrder;
}

const byTitle: Sort = { id: "title", label: "Title, A to Z", sorting: "NAME", order: "ASCENDING" };

export const recentlyAdded: Sort = {
  id: "added",
  label: "Recently added",
  sorting: "DATE_CREATED",
  order: "DESCENDING",
};

export const sorts: Sort[] = [
  byTitle,
  { id: "title-reversed", label: "Title, Z to A", sorting: "NAME", order: "DESCENDING" },
  recentlyAdded,
  { id: "newest", label: "Newest release", sorting: "RELEASE_YEAR", order: "DESCENDING" },
  { id: "oldest", label: "Oldest release", sorting: "RELEASE_YEAR", order: "ASCENDING" },
];

/** An order by the user's own plays or ratings, which leaves out what has none. */
export interface Ranking {
  id: string;
  label: string;
  rank: RankKind;
}

export const sortsOf = ({ undated }: Listing) =>
  sorts.filter(({ sorting }) => !(undated && sorting === "RELEASE_YEAR"));

export function rankingsOf({ ranked }: Listing): Ranking[] {
  return Object.entries(ranked?.labels ?? {}).map(([rank, label]) => ({
    id: rank.toLowerCase().replace("_", "-"),
    label,
    rank: rank as RankKind,
  }));
}

/** The sort that is stored with a library or a saved view. */
export function storedSort(
  listing: Listing,
  stored: { sorting: SortingEnum | null; sortingOrder: SortingOrder | null },
): Sort {
  const isStored = ({ sorting, order }: Sort) =>
    sorting === stored.sorting && order === stored.sortingOrder;
  return sortsOf(listing).find(isStored) ?? byTitle;
}
