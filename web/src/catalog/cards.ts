import type {
  AlbumTileFragment,
  BookTileFragment,
  EpisodeTileFragment,
  MovieTileFragment,
  PersonTileFragment,
  PodcastTileFragment,
  SeriesTileFragment,
  ShowTileFragment,
  TrackTileFragment,
} from "../api/generated";
import { joinKnown } from "../format";
import { paths } from "../paths";
import type { Shape } from "./Artwork";
import { episodeCode, episodeName } from "./facts";
import type { Title } from "./libraryKinds";

/** What the server says of any item, for its card. */
export type Tile =
  | MovieTileFragment
  | ShowTileFragment
  | EpisodeTileFragment
  | PersonTileFragment
  | AlbumTileFragment
  | TrackTileFragment
  | BookTileFragment
  | SeriesTileFragment
  | PodcastTileFragment;

/** The properties of a `PosterCard`. */
export interface Card {
  title: Title;
  href: string;
  shape: Shape;
  detail?: string;
}

export interface CardPage {
  cards: Card[];
  total: number;
}

export interface TilePage {
  page: { content: Tile[]; totalElements: number } | null;
}

export function cardOf(tile: Tile): Card {
  switch (tile.__typename) {
    case "Movie":
      return { title: tile, href: paths.movie(tile.id), shape: "poster" };
    case "Show":
      return { title: tile, href: paths.show(tile.id), shape: "poster" };
    case "Episode":
      return {
        title: { ...tile, name: episodeName({ ...tile, name: tile.ownName }) },
        href: paths.season(tile.show?.id ?? "", tile.season?.number ?? 0),
        shape: "still",
        detail: joinKnown([tile.show?.name, episodeCode(tile.season?.number, tile.number)]),
      };
    case "Person":
      return { title: tile, href: paths.person(tile.id), shape: "round" };
    case "Album":
      return { title: tile, href: paths.album(tile.id), shape: "square", detail: tile.artist.name };
    case "Track":
      return {
        title: { ...tile, images: tile.album.images },
        href: paths.album(tile.album.id),
        shape: "square",
        detail: tile.artist.name,
      };
    case "Book":
      return {
        title: tile,
        href: paths.book(tile.id),
        shape: "poster",
        detail: (tile.author ?? tile.series)?.name,
      };
    case "Series":
      return {
        title: { ...tile, images: tile.cover && [tile.cover] },
        href: paths.series(tile.id),
        shape: "poster",
        detail: tile.author?.name,
      };
    case "Podcast":
      return {
        title: tile,
        href: paths.podcast(tile.id),
        shape: "square",
        detail: tile.publisher ?? undefined,
      };
  }
}

export function cardPageOf(result: TilePage | null, toCard = cardOf): CardPage {
  return {
    cards: result?.page?.content.map(toCard) ?? [],
    total: result?.page?.totalElements ?? 0,
  };
}
