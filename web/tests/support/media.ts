import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

export const titles = {
  h264Film: "Harbour Lights",
  hevcFilm: "Winter Orchard",
  // A file name cannot hold the slash of a closing tag, so the image is what would run code.
  markupFilm: `<img src=x onerror=alert(1)> "Tom" & 'Jo' <script>alert(2)`,
  show: "Pike Row",
};

const CORRUPT_FILE = "Torn Reel (2003).mkv";

export const H264_AAC = "-c:v libx264 -preset ultrafast -c:a aac";
const HEVC_AC3 = "-c:v libx265 -preset ultrafast -x265-params log-level=error -c:a ac3";

export function encode(path: string, codecs: string, seconds: number) {
  const sources = "-f lavfi -i testsrc2=size=320x180:rate=10 -f lavfi -i sine=sample_rate=48000";
  const options = `-v error ${sources} -t ${seconds} -pix_fmt yuv420p -g 20 ${codecs}`;
  execFileSync("ffmpeg", [...options.split(" "), path]);
}

/** The path for a new file, whose folders then exist. */
export function placeIn(root: string, ...names: string[]): string {
  const path = join(root, ...names);
  mkdirSync(dirname(path), { recursive: true });
  return path;
}

/** Fills `root` with a `films` and a `shows` folder of tiny videos. */
export function generateMedia(root: string) {
  const place = (...names: string[]) => placeIn(root, ...names);

  encode(place("films", `${titles.h264Film} (2001).mp4`), H264_AAC, 60);
  encode(place("films", `${titles.hevcFilm} (2002).mkv`), HEVC_AC3, 40);
  encode(place("films", `${titles.markupFilm} (2004).mp4`), H264_AAC, 10);
  writeFileSync(place("films", CORRUPT_FILE), "This is not a video.\n".repeat(500));

  // Browsers do not open MPEG-TS files, so the episodes arrive as HLS with their streams copied.
  const episode = (name: string) => place("shows", titles.show, "Season 01", `${name}.ts`);
  encode(episode("S01E01 - Arrival"), H264_AAC, 20);
  encode(episode("S01E02 - Low Tide"), H264_AAC, 21);
}
