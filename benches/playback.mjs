// The measuring half of benches/playback: a player, and ffmpeg started as Jellyfin starts it.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import * as http from "node:http";
import { setTimeout as sleep } from "node:timers/promises";

const [url, token, serverPid, filmList] = process.argv.slice(2);
const films = Object.fromEntries(JSON.parse(filmList).map((film) => [film.name, film.mediaFile[0]]));
/** Multiples of 6 s, so on the grid of both sides, and at differing distances from a keyframe. */
const SEEK_POINTS = [102, 216, 330, 444, 558, 672, 786, 900, 1014];
const VIEWERS = 100;
const VIEWING_SECONDS = 30;

const agent = new http.Agent({ keepAlive: true });

async function get(film, name) {
  const options = { agent, headers: { Authorization: `Bearer ${token}` } };
  const [response] = await once(http.get(`${url}/api/hls/${film.id}/${name}`, options), "response");
  const body = Buffer.concat(await response.toArray());
  if (response.statusCode !== 200) throw new Error(`${name}: ${body}`);
  return body;
}

async function track(film, name) {
  const text = String(await get(film, name));
  let start = 0;
  const segments = [...text.matchAll(/#EXTINF:([\d.]+).*\n(.+)/g)].map(([, length, name]) => {
    start += Number(length);
    return { name, start: start - Number(length), end: start };
  });
  return { init: text.match(/#EXT-X-MAP:URI="(.+?)"/)?.[1], segments };
}

/** The names of the playlists of the first variant that matches, and of its audio. */
async function choose(film, query, variant) {
  const master = String(await get(film, `master.m3u8?${query}`));
  const [, group, video] = master.match(new RegExp(`AUDIO="(.+?)".*\n(.*${variant}.*)`));
  const audio = master.split("\n").find((line) => line.includes(`GROUP-ID="${group}"`));
  return [video, audio.match(/URI="(.+?)"/)[1]];
}

/** From asking for the master to holding video and audio at `at`. Returns the video. */
async function seek(film, query, variant, at) {
  const fetching = (await choose(film, query, variant)).map(async (name) => {
    const { init, segments } = await track(film, name);
    const names = [init, segments.find(({ end }) => end > at + 0.001).name].filter(Boolean);
    return Buffer.concat(await Promise.all(names.map((name) => get(film, name))));
  });
  return (await Promise.all(fetching))[0];
}

/** Until ffmpeg's first segment closes. Returns that segment. */
async function baseline(film, options, at) {
  fs.rmSync("baseline", { recursive: true, force: true });
  fs.mkdirSync("baseline");
  const output = `${options} -f hls -hls_playlist_type event -hls_segment_filename baseline/%d.ts baseline/list.m3u8`;
  const ffmpeg = spawn("ffmpeg", ["-v", "error", "-ss", at, "-i", film.path, "-copyts", ...output.split(" ")], { stdio: "ignore" });
  while (!fs.existsSync("baseline/list.m3u8")) await sleep(1);
  ffmpeg.kill("SIGKILL");
  return fs.readFileSync("baseline/0.ts");
}

/** Of the first second, against the source at the same size. */
function ssim(film, at) {
  const graph = "[0:v]setpts=N/24/TB[a];[1:v]scale=1280:720,setpts=N/24/TB[b];[a][b]ssim=shortest=1";
  const inputs = ["-i", "segment", "-ss", at, "-t", 1, "-i", film.path];
  const { stderr } = spawnSync("ffmpeg", [...inputs, "-lavfi", graph, "-an", "-f", "null", "-"], { encoding: "utf8" });
  return Number(stderr.match(/All:([\d.]+)/)[1]);
}

/** In Mb/s, over the whole segment. */
function bitRate() {
  const options = "-v error -select_streams v -show_entries packet=size -of csv=p=0 segment".split(" ");
  const sizes = spawnSync("ffprobe", options, { encoding: "utf8" }).stdout.match(/\d+/g).map(Number);
  return (sizes.reduce((sum, size) => sum + size) * 8 * 24) / sizes.length / 1e6;
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Waits until the server and its children have stopped working ahead. */
async function rest() {
  const ticks = () => Number(fs.readFileSync("/proc/stat", "utf8").split(/\s+/)[1]);
  for (let before = -Infinity; ticks() - before > 6; await sleep(300)) before = ticks();
}

async function compare(title, film, query, variant, options) {
  const sides = [(at) => seek(film, query, variant, at), (at) => baseline(film, options, at)];
  const [times, likenesses, rates] = [0, 1, 2].map(() => [[], []]);
  for (const at of SEEK_POINTS) {
    for (const [side, run] of sides.entries()) {
      await rest();
      const started = performance.now();
      const segment = await run(at);
      times[side].push(performance.now() - started);
      if (variant === "copy") continue;
      fs.writeFileSync("segment", segment);
      likenesses[side].push(ssim(film, at));
      rates[side].push(bitRate());
    }
  }
  const [ours, theirs] = times.map(median);
  const both = (values, digits) => values.map((side) => median(side).toFixed(digits)).join(" beside ");
  const likeness = variant === "copy" ? "" : `; SSIM ${both(likenesses, 4)}, Mb/s ${both(rates, 1)}`;
  console.log(`${title}: ${ours.toFixed(1)} ms beside ${theirs.toFixed(1)} ms, ratio ${(ours / theirs).toFixed(2)}; the very first ${times[0][0].toFixed(1)} ms${likeness}`);
}

/** Each viewer asks for a segment 10 s before it is due, and starts with that much in hand. */
async function crowd(title, film, query) {
  const tracks = await Promise.all((await choose(film, query, "copy")).map((name) => track(film, name)));
  let [late, fetched, peakKb] = [0, 0, 0];
  const sampling = setInterval(() => (peakKb = Math.max(peakKb, memoryKb())), 500);
  const watch = async (_, viewer) => {
    await sleep((viewer * 5000) / VIEWERS);
    const [from, started] = [viewer * 11, performance.now()];
    const position = () => from - 3 + (performance.now() - started) / 1000;
    const follow = async ({ segments }) => {
      for (const { name, start } of segments.filter(({ start, end }) => end > from && start < from + VIEWING_SECONDS)) {
        await sleep(Math.max(0, start - 10 - position()) * 1000);
        await get(film, name);
        fetched += 1;
        if (position() > Math.max(start, from)) late += 1;
      }
    };
    await Promise.all(tracks.map(follow));
  };
  await Promise.all(Array.from({ length: VIEWERS }, watch));
  clearInterval(sampling);
  console.log(`${title}: ${late} of ${fetched} segments late, at most ${Math.round(peakKb / 1024)} MB`);
}

/** Of the server and its children, with shared pages counted once. */
function memoryKb() {
  const children = spawnSync("pgrep", ["-P", serverPid], { encoding: "utf8" }).stdout.split("\n").filter(Boolean);
  const files = [serverPid, ...children].map((pid) => `/proc/${pid}/smaps_rollup`);
  const lines = spawnSync("grep", ["-hs", "^Pss:", ...files], { encoding: "utf8" }).stdout;
  return (lines.match(/\d+/g) ?? []).reduce((sum, kb) => sum + Number(kb), 0);
}

const COPY = "-c copy -hls_time 6";
const ENCODE =
  "-vf scale=1280:720 -c:v libx264 -preset veryfast -crf 23 -x264opts subme=0:rc_lookahead=10 " +
  "-force_key_frames expr:gte(t,n_forced*3) -c:a aac -ac 2 -hls_time 3";

await compare("Copy, fMP4", films.Avc, "transcode=false&container=fmp4", "copy", COPY);
await crowd(`${VIEWERS} viewers, fMP4`, films.Avc, "transcode=false&container=fmp4");
await compare("Copy, MPEG-TS", films.Avc, "transcode=false", "copy", COPY);
await crowd(`${VIEWERS} viewers, MPEG-TS`, films.Avc, "transcode=false");
// Last, because its encoders linger and would count towards the memory of a crowd.
await compare("HEVC to 720p, MPEG-TS", films.Hevc, "direct=false", "720p", ENCODE);
agent.destroy();
