import type { LibraryFragment, MediaFilterInput } from "../api/generated";
import { paths } from "../paths";
import { parseFilter } from "./filters";
import { type Listing, listings } from "./listings";
import { type Ranking, rankingsOf, type Sort, sortsOf, storedSort } from "./sorts";

/** What a library's page shows. All of it is held in the address. */
export interface View {
  library: LibraryFragment;
  listing: Listing;
  sort: Sort | Ranking;
  filter?: MediaFilterInput;
  /** The saved view that this one started from. */
  savedId?: string;
}

export function parseView(library: LibraryFragment, search: URLSearchParams): View {
  const choices = listings[library.type];
  const listing = choices.find(({ id }) => id === search.get("list")) ?? choices[0];
  const filter = listing.filterKind && parseFilter(search.get("filter"));
  const sort = [...sortsOf(listing), ...(filter ? [] : rankingsOf(listing))].find(
    ({ id }) => id === search.get("sort"),
  );
  return {
    library,
    listing,
    filter,
    sort: sort ?? storedSort(listing, library),
    savedId: search.get("view") ?? undefined,
  };
}

export function viewPath({ library, listing, sort, filter, savedId }: View): string {
  const search = new URLSearchParams({ list: listing.id, sort: sort.id });
  if (filter) search.set("filter", JSON.stringify(filter));
  if (savedId) search.set("view", savedId);
  return `${paths.library(library.id)}?${search}`;
}

/** A ranked list takes no filter, and a view without a filter is no longer a saved one. */
export function withFilter(view: View, filter: MediaFilterInput | undefined): View {
  const sort = "rank" in view.sort ? storedSort(view.listing, view.library) : view.sort;
  return { ...view, sort, filter, savedId: filter && view.savedId };
}
