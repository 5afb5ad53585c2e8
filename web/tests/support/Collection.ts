import { execFileSync } from "node:child_process";
import { linkSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { paint, type Recording, record } from "./audio";
import { encode, H264_AAC, placeIn } from "./media";
import { admin, type Server } from "./Server";
import { signIn } from "./steps";

/** Media for one test alone, which it may change. Paths start with a kind, such as `movies/`. */
export class Collection {
  readonly #root: string;
  readonly #server: Server;

  constructor(root: string, server: Server) {
    this.#root = root;
    this.#server = server;
  }

  /** Returns the file's full path. */
  addVideo(path: string, seconds: number): string {
    const file = placeIn(this.#root, path);
    encode(file, H264_AAC, seconds);
    return file;
  }

  addAudio(path: string, recording: Recording) {
    record(placeIn(this.#root, path), recording);
  }

  /** A picture of one colour. */
  addCover(path: string, colour: string) {
    paint(placeIn(this.#root, path), colour);
  }

  /** Returns the file's full path. */
  addText(path: string, text: string | Uint8Array): string {
    const file = placeIn(this.#root, path);
    writeFileSync(file, text);
    return file;
  }

  /** Has ffmpeg make a file from one of its test sources. Returns the file's full path. */
  addGenerated(path: string, source: string, ...options: string[]): string {
    const file = placeIn(this.#root, path);
    execFileSync("ffmpeg", ["-v", "error", "-f", "lavfi", "-i", source, ...options, file]);
    return file;
  }

  /** Gives a file a second path, at no cost in space or time. */
  addLink(path: string, file: string) {
    linkSync(file, placeIn(this.#root, path));
  }

  /** Serves a library of each of these kinds, and signs in as the admin. */
  async open(page: Page, kinds: string[]) {
    for (const kind of kinds) mkdirSync(join(this.#root, kind), { recursive: true });
    this.#server.addAdmin();
    await page.goto(
      await this.#server.start(kinds.map((kind) => `${kind}=${join(this.#root, kind)}`)),
    );
    await signIn(page, admin);
  }
}
