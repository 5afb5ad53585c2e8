import { execFileSync } from "node:child_process";

const [WIDTH, HEIGHT] = [640, 120];
const TICKS_A_SECOND = 90_000;
const SEGMENT = { palette: 0x14, object: 0x15, composition: 0x16, window: 0x17, end: 0x80 };

const twoBytes = (value: number) => [(value >> 8) & 255, value & 255];
const SIZE = [...twoBytes(WIDTH), ...twoBytes(HEIGHT)];

function segment(seconds: number, type: number, body: number[]): number[] {
  const ticks = seconds * TICKS_A_SECOND;
  const times = [...twoBytes(ticks >> 16), ...twoBytes(ticks), 0, 0, 0, 0];
  return [...Buffer.from("PG"), ...times, type, ...twoBytes(body.length), ...body];
}

/** Run-length encoded, in colour 1 on colour 0. */
function draw(words: string): number[] {
  const text = `drawtext=text=${words}:font=DejaVu Sans:fontsize=64:fontcolor=white:x=40:y=24`;
  const output = "-frames:v 1 -pix_fmt gray -f rawvideo -".split(" ");
  const source = ["-f", "lavfi", "-i", `color=black:size=${WIDTH}x${HEIGHT},${text}`];
  const pixels = execFileSync("ffmpeg", ["-v", "error", ...source, ...output]);
  return Array.from({ length: HEIGHT }).flatMap((_, y) => {
    const row = pixels.subarray(y * WIDTH, (y + 1) * WIDTH).map((grey) => Number(grey > 128));
    const runs = row.join("").match(/0+|1+/g) ?? [];
    return [...runs.flatMap((run) => [0, ...twoBytes(0xc000 + run.length), Number(run[0])]), 0, 0];
  });
}

/** A Blu-ray (PGS) subtitle whose white words fill the picture from its start for so long. */
export function pictureSubtitle(words: string, seconds: number): Buffer {
  const picture = draw(words);
  const object = [0, 0, 0, 0xc0, 0, ...twoBytes(picture.length + SIZE.length), ...SIZE, ...picture];
  return Buffer.from([
    ...segment(0, SEGMENT.composition, [...SIZE, 0x10, 0, 0, 0x80, 0, 0, 1, ...Array(8).fill(0)]),
    ...segment(0, SEGMENT.window, [1, 0, 0, 0, 0, 0, ...SIZE]),
    ...segment(0, SEGMENT.palette, [0, 0, 0, 16, 128, 128, 0, 1, 235, 128, 128, 255]),
    ...segment(0, SEGMENT.object, object),
    ...segment(0, SEGMENT.end, []),
    ...segment(seconds, SEGMENT.composition, [...SIZE, 0x10, 0, 1, 0, 0, 0, 0]),
    ...segment(seconds, SEGMENT.end, []),
  ]);
}
