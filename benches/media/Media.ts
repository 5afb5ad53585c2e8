import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { TARGET } from "../support/paths.ts";
import { writeMusic } from "./music.ts";
import { writeBooks, writeComics } from "./publications.ts";
import { Random } from "./Random.ts";
import { writeFilms, writeLongFilms, writeShows } from "./videos.ts";

export const SHAPES = ["tidy", "wild"] as const;
type Shape = (typeof SHAPES)[number];
type Kind = "movies" | "shows" | "music" | "books" | "comics";

/** What `playhouse scan` calls the works of each kind. */
const NOUNS = { movies: "film", shows: "episode", music: "track", books: "book", comics: "series" };

export interface Library {
  kind: Kind;
  folder: string;
  works: number;
  noun: string;
}

export interface Plan {
  folder: string;
  works: number;
  shape: Shape;
  random: Random;
}

/** Seeded libraries. Each is generated once, and kept in the build folder. */
export class Media {
  readonly shape: Shape;
  readonly seed: number;

  constructor(shape: Shape, seed: number) {
    this.shape = shape;
    this.seed = seed;
  }

  tracks = (works: number) =>
    this.#library("music", "tracks", works, (it) => writeMusic(it, false));
  tracksWithCovers = (works: number) =>
    this.#library("music", "covered-tracks", works, (it) => writeMusic(it, true));
  episodes = (works: number) => this.#library("shows", "episodes", works, writeShows);
  films = (works: number) => this.#library("movies", "films", works, writeFilms);
  longFilms = () => this.#library("movies", "long-films", 2, writeLongFilms);
  books = (works: number) => this.#library("books", "books", works, writeBooks);
  comics = (works: number) => this.#library("comics", "comics", works, writeComics);

  /** Films, episodes and tracks: so many in all. */
  household = (works: number) => [
    this.films(works / 10),
    this.episodes((works * 3) / 10),
    this.tracksWithCovers((works * 6) / 10),
  ];

  /** Each name gives other numbers. */
  random(name: string): Random {
    const mix = (sum: number, letter: string) => (sum * 31 + letter.charCodeAt(0)) % 2147483646;
    return new Random([...name].reduce(mix, this.seed) + 1);
  }

  folder(name: string): string {
    return join(TARGET, "bench-media", `${this.shape}-${this.seed}`, name);
  }

  #library(kind: Kind, name: string, works: number, write: (plan: Plan) => void): Library {
    const folder = this.folder(`${name}-${works}`);
    if (!existsSync(folder)) {
      const draft = `${folder}.draft`;
      rmSync(draft, { recursive: true, force: true });
      mkdirSync(draft, { recursive: true });
      write({ folder: draft, works, shape: this.shape, random: this.random(name + works) });
      renameSync(draft, folder);
      // Otherwise the first commit that is measured waits for these files to reach the disk.
      execFileSync("sync");
    }
    return { kind, folder, works, noun: NOUNS[kind] };
  }
}
