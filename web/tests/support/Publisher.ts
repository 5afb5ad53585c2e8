import { createServer } from "node:http";
import { listenOnLoopback } from "./app";

/** A web server on loopback that stands in for podcast hosts and for every outside service. */
export class Publisher {
  /** What it serves, by path. */
  readonly files = new Map<string, string | Buffer>();
  readonly requestedPaths: string[] = [];
  address = "";

  readonly #server = createServer(({ url = "" }, response) => {
    const [path = ""] = url.split("?");
    const file = this.files.get(path);
    this.requestedPaths.push(path);
    response.statusCode = file === undefined ? 404 : 200;
    response.end(file);
  });

  async start() {
    this.address = await listenOnLoopback(this.#server);
  }

  stop() {
    this.#server.closeAllConnections();
    this.#server.close();
  }
}
