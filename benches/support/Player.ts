import assert from "node:assert/strict";
import type { Server } from "./Server.ts";

export interface Segment {
  name: string;
  start: number;
  end: number;
}

export interface Track {
  init: string | undefined;
  segments: Segment[];
}

/** Fetches one variant of a file as an HLS client does. */
export class Player {
  readonly #server: Server;
  readonly #fileId: string;
  readonly #query: string;
  readonly #variant: string;

  constructor(server: Server, fileId: string, query: string, variant: string) {
    this.#server = server;
    this.#fileId = fileId;
    this.#query = query;
    this.#variant = variant;
  }

  get(name: string): Promise<Buffer> {
    return this.#server.send(`/api/hls/${this.#fileId}/${name}`);
  }

  /** The names of the playlists of the video and of its audio. */
  async choose(): Promise<string[]> {
    const master = String(await this.get(`master.m3u8?${this.#query}`));
    const [, group, video] = master.match(`AUDIO="(.+?)".*\n(.*${this.#variant}.*)`) ?? [];
    const audio = master.match(`GROUP-ID="${group}".*URI="(.+?)"`)?.[1];
    assert(video && audio, master);
    return [video, audio];
  }

  async track(name: string): Promise<Track> {
    const text = String(await this.get(name));
    let end = 0;
    const segments = [...text.matchAll(/#EXTINF:([\d.]+).*\n(.+)/g)].map(
      ([, length, name = ""]) => {
        const start = end;
        end += Number(length);
        return { name, start, end };
      },
    );
    return { init: text.match(/#EXT-X-MAP:URI="(.+?)"/)?.[1], segments };
  }

  /** From asking for the master to holding video and audio at `seconds`. Returns the video. */
  async seek(seconds: number): Promise<Buffer> {
    const fetching = (await this.choose()).map(async (playlist) => {
      const { init, segments } = await this.track(playlist);
      const names = [init, segments.find(({ end }) => end > seconds + 0.001)?.name];
      const parts = names.filter((name) => name !== undefined).map((name) => this.get(name));
      return Buffer.concat(await Promise.all(parts));
    });
    const [video] = await Promise.all(fetching);
    assert(video?.length);
    return video;
  }
}
