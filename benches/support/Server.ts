import assert from "node:assert/strict";
import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { Agent, type IncomingMessage, request } from "node:http";
import { stop } from "./Bench.ts";
import { until, untilQuiet } from "./timing.ts";

export interface Operation {
  query: string;
  variables?: Record<string, unknown>;
}

export interface Identified {
  id: string;
}

export interface Page<Item> {
  totalElements: number;
  content: Item[];
}

/** A running node, as its admin sees it. */
export class Server {
  readonly process: ChildProcess;
  readonly url: string;
  readonly token: string;
  /** It gives up an idle connection before the server does, which might cross a request. */
  readonly #agent = new Agent({ keepAlive: true, timeout: 3000 });

  constructor(process: ChildProcess, url: string, token: string) {
    this.process = process;
    this.url = url;
    this.token = token;
  }

  /** A GET, or with a body a POST. `fetch` would add a millisecond of its own. */
  async send(path: string, json?: unknown): Promise<Buffer> {
    const headers = { Authorization: `Bearer ${this.token}`, "Content-Type": "application/json" };
    const method = json ? "POST" : "GET";
    const sending = request(this.url + path, { method, headers, agent: this.#agent });
    sending.end(json ? JSON.stringify(json) : undefined);
    const [response] = (await once(sending, "response")) as [IncomingMessage];
    const body = Buffer.concat(await response.toArray());
    if (response.statusCode !== 200) throw new Error(`${path}: ${response.statusCode} ${body}`);
    return body;
  }

  async ask<Data>(query: string, variables?: Operation["variables"]): Promise<Data> {
    const reply = JSON.parse(String(await this.send("/api/graphql", { query, variables })));
    if (reply.errors) throw new Error(`${query}: ${reply.errors[0].message}`);
    return reply.data;
  }

  /** The answer to an operation with one root field. */
  async field<Value>(query: string, variables?: Operation["variables"]): Promise<Value> {
    const [value] = Object.values(await this.ask<Record<string, Value>>(query, variables));
    assert(value !== undefined && value !== null, `${query} has no answer.`);
    return value;
  }

  /** Up to 200 of a list such as `movies`, and no fewer than one. */
  async list<Item = Identified>(name: string, fields = "id"): Promise<[Item, ...Item[]]> {
    const page = await this.field<Page<Item>>(`{ ${name}(size: 200) { content { ${fields} } } }`);
    const [first, ...rest] = page.content;
    assert(first, `There are no ${name}.`);
    return [first, ...rest];
  }

  async count(name: string): Promise<number> {
    return (await this.field<Page<never>>(`{ ${name}(size: 1) { totalElements } }`)).totalElements;
  }

  newQueue(sourceType: string, sourceId: string): Promise<Identified & { currentItemId: string }> {
    return this.field(
      "mutation ($input: CreatePlayQueueInput!) { createPlayQueue(input: $input) { id currentItemId } }",
      { input: { sourceType, sourceId } },
    );
  }

  isScanning(): Promise<boolean> {
    return this.field("{ scanning }");
  }

  /** Stills and seek previews would be drawn for hours, so they are paused. */
  async settle() {
    type Directory = { name: string };
    for (const { name } of await this.field<Directory[]>("{ directories { name } }")) {
      if (!/movies|shows/.test(name)) continue;
      await this.control("pauseActor", `UpdateImagesRequested.${name}`);
      await this.control("pauseActor", `PreviewsRequested.${name}`);
    }
    await until(async () => !(await this.isScanning()), 100);
    await untilQuiet();
  }

  async control(action: "pauseActor" | "resumeActor", queue: string) {
    await this.ask(`mutation { ${action}(node: "bench", actor: "app.ister.server.${queue}") }`);
  }

  /** Starts a scan of new tracks. */
  async addMusic(folder: string) {
    await this.ask(
      `mutation ($folder: String!) {
        addLibraryFolder(libraryName: "More music", type: MUSIC, path: $folder) { name } }`,
      { folder },
    );
    await until(() => this.isScanning());
  }

  residentMegabytes(): number {
    const status = readFileSync(`/proc/${this.process.pid}/status`, "utf8");
    return (Number(status.match(/VmRSS:\s*(\d+)/)?.[1]) * 1024) / 1e6;
  }

  async stop() {
    this.#agent.destroy();
    await stop(this.process);
  }
}
