import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";

export const admin = { name: "ada", password: "correct horse battery" };

function binary(): string {
  const path = process.env.PLAYHOUSE_BIN;
  if (!path) throw new Error("Set PLAYHOUSE_BIN to the playhouse binary, or run scripts/test.");
  return path;
}

// A developer's own settings must not lead a test to their real database or libraries.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !name.startsWith("PLAYHOUSE_")),
);

const SERVICES = [
  "tmdb",
  "tmdb-images",
  "tvmaze",
  "musicbrainz",
  "cover-art-archive",
  "open-library",
  "open-library-covers",
  "wikidata",
  "wikipedia",
  "itunes",
];

/** The real program, on a free loopback port and with a data folder of its own. */
export class Server {
  /** What it has written to standard error. */
  log = "";
  readonly #data: string;
  #outsideFlags = ["--offline"];
  /** A server that is started again keeps its port. */
  #address = "127.0.0.1:0";
  #process?: ChildProcess;
  #lines?: AsyncIterator<string>;

  constructor(data: string) {
    this.#data = data;
  }

  addAdmin() {
    const command = ["user", "add", admin.name, "--admin", "--password-stdin"];
    execFileSync(binary(), [...command, "--data", this.#data], { env, input: admin.password });
  }

  /** Before the start: has it ask this mock in place of every outside service, each under its name. */
  askServicesAt(mock: string) {
    this.#outsideFlags = SERVICES.flatMap((name) => ["--service-url", `${name}=${mock}/${name}`]);
  }

  /** Before the start, and once there is a database: leaves a message waiting in a queue. */
  enqueue(queue: string, body: string) {
    // Node 20 has no SQLite of its own.
    const script = `
import sqlite3, sys, uuid
with sqlite3.connect(sys.argv[1]) as db:
    db.execute(
        "INSERT INTO outbox (message_id, queue, body, failed_attempts, due_at, interrupted)"
        " VALUES (?, ?, ?, 0, 0, 0)", (uuid.uuid4().bytes, sys.argv[2], sys.argv[3].encode()))`;
    execFileSync("python3", ["-c", script, join(this.#data, "playhouse.db"), queue, body]);
  }

  /** Returns the address it listens on. Each library is `KIND=PATH`. */
  async start(libraries: string[] = [], otherFlags: string[] = []): Promise<string> {
    const command = [
      "serve",
      ...this.#outsideFlags,
      "--listen",
      this.#address,
      "--data",
      this.#data,
    ];
    const flags = libraries.flatMap((library) => ["--library", library]);
    const child = spawn(binary(), [...command, ...flags, ...otherFlags], { env });
    child.stderr.on("data", (text) => {
      this.log += text;
    });
    this.#process = child;
    this.#lines = createInterface(child.stdout)[Symbol.asyncIterator]();
    const site = await this.nextPrintedLink();
    this.#address = new URL(site).host;
    return site;
  }

  /** The link that ends the next line of its output. */
  async nextPrintedLink(): Promise<string> {
    const line: string | undefined = (await this.#lines?.next())?.value;
    const link = line?.match(/http:\S+$/)?.[0];
    if (!link) throw new Error(`The server printed no link: ${line ?? this.log}`);
    return link;
  }

  async stop() {
    if (this.#process?.kill()) await once(this.#process, "exit");
  }
}
