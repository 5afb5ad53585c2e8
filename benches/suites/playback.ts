import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Bench } from "../support/Bench.ts";
import { crowd, VIEWERS } from "../support/crowd.ts";
import { restingServer } from "../support/Installation.ts";
import { Player } from "../support/Player.ts";
import { megabytes, ms, report } from "../support/report.ts";
import type { Server } from "../support/Server.ts";
import { inTurns, run, timed, until, untilQuiet } from "../support/timing.ts";

/** Multiples of 6 s, so on the grid of both sides, and at differing distances from a keyframe. */
const SEEK_POINTS = [102, 216, 330, 444, 558, 672, 786, 900, 1014];

const COPY = { film: "Avc", variant: "copy", options: "-c copy -hls_time 6", atMost: 0.2 };
const STREAMS = {
  "copy in fMP4": { ...COPY, query: "transcode=false&container=fmp4" },
  "copy in MPEG-TS": { ...COPY, query: "transcode=false" },
  // Last, because its encoders linger and would count towards the memory of a crowd.
  "HEVC to 720p": {
    film: "Hevc",
    variant: "720p",
    options: `-vf scale=1280:720 -c:v libx264 -preset veryfast -crf 23 -x264opts subme=0:rc_lookahead=10
      -force_key_frames expr:gte(t,n_forced*3) -c:a aac -ac 2 -hls_time 3`,
    atMost: 0.5,
    query: "direct=false",
  },
};

type Stream = (typeof STREAMS)[keyof typeof STREAMS];

export async function playback(bench: Bench) {
  const library = bench.media.longFilms();
  // Otherwise whoever seeks first waits for the disk, and reads ahead for the other.
  await run("sh", ["-c", 'cat "$0"/* >/dev/null', library.folder]);
  const { server } = await restingServer(bench, library);
  for (const [name, stream] of Object.entries(STREAMS)) {
    const player = await playerOf(server, stream);
    const first = await timed(() => player.seek(48));
    report({ work: `The very first seek in a file, ${name}`, ours: ms(first) });
    await compare(bench, `Cold seek, ${name}`, player, stream, untilQuiet);
    if (stream.variant !== "copy") continue;
    const { percentLate, peakMegabytes } = await crowd(server, player);
    const work = `${VIEWERS} viewers, ${name}`;
    report({
      work: `${work}: late`,
      ours: { value: percentLate, unit: "%" },
      target: { atMost: 0 },
    });
    report({ work: `${work}: memory`, ours: megabytes(peakMegabytes), target: { atMost: 300 } });
  }
  await server.stop();

  // Each on a new server, as nothing may be cached and a scan lasts for one stream only.
  for (const [name, stream] of Object.entries(STREAMS)) {
    const { server } = await restingServer(bench, library);
    const player = await playerOf(server, stream);
    await player.seek(48);
    await server.addMusic(bench.media.tracks(100_000).folder);
    const [pauseMs, seeks] = stream.variant === "copy" ? [200, SEEK_POINTS.length] : [1500, 3];
    const pause = () => sleep(pauseMs);
    await compare(bench, `Cold seek in a scan, ${name}`, player, stream, pause, seeks);
    assert(await server.isScanning(), "The scan ended too soon.");
    await server.stop();
  }
}

async function playerOf(server: Server, { film, query, variant }: Stream): Promise<Player> {
  type Film = { name: string; mediaFile: [{ id: string }] };
  const films = await server.list<Film>("movies", "name mediaFile { id }");
  const fileId = films.find(({ name }) => name === film)?.mediaFile[0].id;
  assert(fileId);
  return new Player(server, fileId, query, variant);
}

async function compare(
  bench: Bench,
  work: string,
  player: Player,
  { film, variant, options, atMost }: Stream,
  rest: () => Promise<unknown>,
  seeks = SEEK_POINTS.length,
) {
  const path = join(bench.media.longFilms().folder, `${film}.mkv`);
  const firstSegments: Buffer[] = [];
  const side = (seek: (seconds: number) => Promise<Buffer>) => async (run: number) => {
    await rest();
    return await timed(async () => {
      const segment = await seek(SEEK_POINTS[run] ?? 0);
      if (run === 0) firstSegments.push(segment);
    });
  };
  const [own, peer] = await inTurns(
    seeks,
    side((seconds) => player.seek(seconds)),
    side((seconds) => seekWithFfmpeg(bench, path, options, seconds)),
  );
  report({ work, ours: ms(own), baseline: { name: "ffmpeg", value: peer }, target: { atMost } });
  if (variant === "copy" || rest !== untilQuiet) return;
  const [ours = 0, theirs = 0] = await Promise.all(
    firstSegments.map((it) => ssim(bench, it, path)),
  );
  const baseline = { name: "ffmpeg", value: theirs * 100 };
  report({ work: "SSIM of its first second", ours: { value: ours * 100, unit: "%" }, baseline });
}

/** Started as Jellyfin starts it, until its first segment closes. Returns that segment. */
async function seekWithFfmpeg(bench: Bench, path: string, options: string, seconds: number) {
  const cwd = bench.newFolder();
  const output = `${options} -f hls -hls_playlist_type event -hls_segment_filename %d.ts list.m3u8`;
  const input = ["-v", "error", "-ss", String(seconds), "-i", path, "-copyts"];
  const ffmpeg = bench.start("ffmpeg", [...input, ...output.split(/\s+/)], { cwd });
  await until(() => existsSync(join(cwd, "list.m3u8")), 1);
  ffmpeg.kill("SIGKILL");
  return readFileSync(join(cwd, "0.ts"));
}

/** Of the first second at the first seek point, against the source at the same size. */
async function ssim(bench: Bench, segment: Buffer, source: string): Promise<number> {
  const file = join(bench.newFolder(), "segment");
  writeFileSync(file, segment);
  const graph =
    "[0:v]setpts=N/24/TB[a];[1:v]scale=1280:720,setpts=N/24/TB[b];[a][b]ssim=shortest=1";
  const inputs = ["-i", file, "-ss", String(SEEK_POINTS[0]), "-t", "1", "-i", source];
  const { stderr } = await run("ffmpeg", [...inputs, "-lavfi", graph, "-an", "-f", "null", "-"]);
  return Number(stderr.match(/All:([\d.]+)/)?.[1]);
}
