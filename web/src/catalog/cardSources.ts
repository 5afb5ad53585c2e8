import { queryOptions } from "@tanstack/react-query";
import { WatchlistTilesDocument } from "../api/generated";
import { READ } from "../api/queryClient";
import { request } from "../api/request";
import { type CardPage, cardPageOf } from "./cards";
import type { View } from "./views";

/** The most that a ranked list gives at once. */
export const PAGE_SIZE = 50;

/** A list of which any page can be read without those before it. */
export interface CardSource {
  key: string;
  read: (page: number, size: number) => Promise<CardPage>;
}

export function pageQuery({ key, read }: CardSource, page: number, size = PAGE_SIZE) {
  return queryOptions({
    queryKey: [READ, "cards", key, page, size],
    queryFn: () => read(page, size),
  });
}

export const watchlistSource: CardSource = {
  key: "watchlist",
  read: async (page, size) => cardPageOf(await request(WatchlistTilesDocument, { page, size })),
};

export function viewSource({ library, listing, sort, filter }: View): CardSource {
  async function readTiles(page: number, size: number) {
    const where = { libraryId: library.id, page, size };
    if ("sorting" in sort) {
      return request(listing.tiles, { ...where, sorting: sort.sorting, order: sort.order, filter });
    }
    if (!listing.ranked) return null;
    return (await request(listing.ranked.tiles, { ...where, rank: sort.rank })).libraryById;
  }
  return {
    key: JSON.stringify([library.id, listing.id, sort.id, filter]),
    read: async (page, size) => cardPageOf(await readTiles(page, size), listing.toCard),
  };
}
