import { createServer } from "node:http";
import { listenOnLoopback } from "./app";

export const TMDB_KEY = "0123456789abcdef0123456789abcdef";

interface Film {
  id: number;
  title: string;
  release_date: string;
  overview: string;
}

/** TMDB with these films alone, and a Wikidata that knows nothing. For `Server.askServicesAt`. */
export class Tmdb {
  readonly #films: Film[];
  readonly #server = createServer((request, response) => {
    const [status, body] = this.#answer(new URL(request.url ?? "", "http://mock"));
    response.writeHead(status, { "Content-Type": "application/json" }).end(JSON.stringify(body));
  });

  constructor(films: Film[]) {
    this.#films = films;
  }

  start(): Promise<string> {
    // It must outlive the server that asks it, and need not outlive the tests.
    return listenOnLoopback(this.#server.unref());
  }

  #answer({ pathname, searchParams }: URL): [number, object] {
    if (pathname.startsWith("/wikidata/")) return [200, { search: [] }];
    if (searchParams.get("api_key") !== TMDB_KEY) return [401, { status_code: 7 }];
    if (pathname === "/tmdb/search/movie") {
      const year = searchParams.get("primary_release_year") ?? "";
      const results = this.#films.filter(
        (film) => film.title === searchParams.get("query") && film.release_date.startsWith(year),
      );
      return [200, { results }];
    }
    const film = this.#films.find(({ id }) => pathname === `/tmdb/movie/${id}`);
    return film ? [200, film] : [404, { status_code: 34 }];
  }
}
