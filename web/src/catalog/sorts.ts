import type { LibraryFragment, SortingEnum, SortingOrder } from "../api/generated";

interface Sort {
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

/** The sort named in the address, or else the library's own. */
export function chooseSort(id: string | null, library: LibraryFragment): Sort {
  return (
    sorts.find((sort) => sort.id === id) ??
    sorts.find((sort) => sort.sorting === library.sorting && sort.order === library.sortingOrder) ??
    byTitle
  );
}
