import { spawnSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { times } from "../media/Random.ts";
import type { Player, Track } from "./Player.ts";
import type { Server } from "./Server.ts";

export const VIEWERS = 100;
const VIEWING_SECONDS = 30;

/** Each viewer asks for a segment 10 s before it is due, and starts with that much in hand. */
export async function crowd(server: Server, player: Player) {
  const tracks = await Promise.all((await player.choose()).map((name) => player.track(name)));
  let [late, fetched, peakMegabytes] = [0, 0, 0];
  const sampling = setInterval(() => {
    peakMegabytes = Math.max(peakMegabytes, proportionalMegabytes(server));
  }, 500);
  const watch = async (viewer: number) => {
    await sleep((viewer * 5000) / VIEWERS);
    const [from, started] = [viewer * 11, performance.now()];
    const position = () => from - 3 + (performance.now() - started) / 1000;
    const follow = async ({ segments }: Track) => {
      const watched = segments.filter((it) => it.end > from && it.start < from + VIEWING_SECONDS);
      for (const { name, start } of watched) {
        await sleep(Math.max(0, start - 10 - position()) * 1000);
        await player.get(name);
        fetched += 1;
        if (position() > Math.max(start, from)) late += 1;
      }
    };
    await Promise.all(tracks.map(follow));
  };
  await Promise.all(times(VIEWERS, watch)).finally(() => clearInterval(sampling));
  return { percentLate: (100 * late) / fetched, peakMegabytes };
}

/** Of the server and its children, with shared pages counted once. */
function proportionalMegabytes({ process: { pid } }: Server): number {
  const children = String(spawnSync("pgrep", ["-P", String(pid)]).stdout).match(/\d+/g) ?? [];
  const files = [pid, ...children].map((pid) => `/proc/${pid}/smaps_rollup`);
  const sizes = String(spawnSync("grep", ["-hs", "^Pss:", ...files]).stdout).match(/\d+/g) ?? [];
  return sizes.map((kibibytes) => (Number(kibibytes) * 1024) / 1e6).reduce((a, b) => a + b, 0);
}
