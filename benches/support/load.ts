import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Bench } from "./Bench.ts";
import type { Operation, Server } from "./Server.ts";
import { run } from "./timing.ts";

export const CONNECTIONS = 16;

interface Load {
  p95: number;
  perSecond: number;
  megabytesPerSecond: number;
  failed: number;
}

export function httpRequest(line: string, headers: Record<string, string | number>, body = "") {
  const fields = Object.entries({ Host: "127.0.0.1", ...headers });
  return [`${line} HTTP/1.1`, ...fields.map((field) => field.join(": ")), "", body].join("\r\n");
}

export function graphqlRequest({ token }: Server, operation: Operation) {
  const body = JSON.stringify(operation);
  const headers = {
    Authorization: `Bearer ${token}`,
    "Content-Type": "application/json",
    "Content-Length": Buffer.byteLength(body),
  };
  return httpRequest("POST /api/graphql", headers, body);
}

/** Each connection sends its next request as soon as it has an answer. None may fail. */
export async function load(bench: Bench, url: string, requests: string[], seconds = 2) {
  const file = join(bench.newFolder(), "requests");
  writeFileSync(file, requests.join("\0"));
  const script = join(import.meta.dirname, "load.lua");
  const options = ["-t1", `-c${CONNECTIONS}`, `-d${seconds}`, "--timeout=20", "-s", script];
  const { stdout } = await run("wrk", [...options, url, "--", file]);
  const outcome: Load = JSON.parse(stdout.slice(stdout.lastIndexOf("{")));
  assert(outcome.failed === 0 && outcome.perSecond > 0, `Requests failed: ${requests[0]}`);
  return outcome;
}
