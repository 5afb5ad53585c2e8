import assert from "node:assert/strict";
import { once } from "node:events";
import { join } from "node:path";
import type { Library } from "../media/Media.ts";
import type { Bench } from "./Bench.ts";
import { PLAYHOUSE } from "./paths.ts";
import { Server } from "./Server.ts";
import { run, timed } from "./timing.ts";

export const ADMIN = { name: "admin", password: "benchmark" };

const libraryFlags = (libraries: Library[]) =>
  libraries.flatMap(({ kind, folder }) => ["--library", `${kind}=${folder}`]);

/** A data folder, and the commands that are run on it. */
export class Installation {
  readonly data: string;
  /** PostgreSQL's, once the installation has one. */
  databaseUrl: string | undefined;
  nodeFlags = ["--offline"];
  readonly #bench: Bench;
  #token = "";

  constructor(bench: Bench) {
    this.#bench = bench;
    this.data = bench.newFolder();
  }

  get sqliteFile() {
    return join(this.data, "playhouse.db");
  }

  get storeFlags() {
    return ["--data", this.data, ...(this.databaseUrl ? ["--database-url", this.databaseUrl] : [])];
  }

  #nodeArguments(libraries: Library[]) {
    return [...this.storeFlags, "--node", "bench", ...this.nodeFlags, ...libraryFlags(libraries)];
  }

  /** Fails unless the summary has every work of the libraries, and nothing is left over. */
  async scan(...libraries: Library[]) {
    const command = ["-f", "%M", PLAYHOUSE, "scan", ...this.#nodeArguments(libraries)];
    let output = { stdout: "", stderr: "" };
    const took = await timed(async () => {
      output = await run("/usr/bin/time", command);
    });
    for (const { works, noun } of libraries.filter(({ works }) => works > 0)) {
      assert.match(output.stdout, new RegExp(`\\b${works} ${noun}`));
    }
    assert.doesNotMatch(output.stdout, /Skipped|Failed|Waiting/);
    return { took, peakMegabytes: (Number(output.stderr.trim().split("\n").at(-1)) * 1024) / 1e6 };
  }

  async addAdmin() {
    const flags = ["--admin", "--password-stdin", ...this.storeFlags];
    await run(PLAYHOUSE, ["user", "add", ADMIN.name, ...flags], ADMIN.password);
    const { stdout } = await run(PLAYHOUSE, ["user", "token", ADMIN.name, ...this.storeFlags]);
    this.#token = stdout.trim();
  }

  /** Returns as soon as the server has given its address. */
  async serve(...libraries: Library[]): Promise<Server> {
    const args = ["serve", "--listen", "127.0.0.1:0", ...this.#nodeArguments(libraries)];
    const child = this.#bench.start(PLAYHOUSE, args, { stdio: ["ignore", "pipe", "inherit"] });
    assert(child.stdout);
    const [greeting] = await Promise.race([once(child.stdout, "data"), once(child, "exit")]);
    const url = String(greeting).match(/http:\S+/)?.[0];
    assert(url, "The server did not start.");
    return new Server(child, url, this.#token);
  }
}

/** A server that has scanned its libraries, and has nothing left to do. */
export async function restingServer(bench: Bench, ...libraries: Library[]) {
  const installation = new Installation(bench);
  await installation.scan(...libraries);
  await installation.addAdmin();
  const server = await installation.serve();
  await server.settle();
  return { installation, server };
}
