import { type ChildProcess, type SpawnOptions, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Media } from "../media/Media.ts";

/** What one suite works with. Its folders and processes end with it. */
export class Bench {
  readonly media: Media;
  readonly #scratch = mkdtempSync(join(tmpdir(), "playhouse-bench-"));
  readonly #children: ChildProcess[] = [];
  #folders = 0;

  constructor(media: Media) {
    this.media = media;
    // PostgreSQL runs as another user.
    chmodSync(this.#scratch, 0o711);
  }

  newFolder(): string {
    const folder = join(this.#scratch, String(++this.#folders));
    mkdirSync(folder);
    return folder;
  }

  start(command: string, args: string[], options: SpawnOptions = {}): ChildProcess {
    const child = spawn(command, args, { stdio: "ignore", ...options });
    this.#children.push(child);
    return child;
  }

  async clear() {
    for (const child of this.#children.toReversed()) await stop(child);
    rmSync(this.#scratch, { recursive: true, force: true });
  }
}

export async function stop(child: ChildProcess) {
  if (child.kill()) await once(child, "exit");
}
