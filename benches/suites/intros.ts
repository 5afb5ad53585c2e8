import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { ffmpeg } from "../media/ffmpeg.ts";
import type { Bench } from "../support/Bench.ts";
import { Installation } from "../support/Installation.ts";
import { CHECKOUT } from "../support/paths.ts";
import { ms, report } from "../support/report.ts";
import { inTurns, run, timed } from "../support/timing.ts";

/** A whole scan of two seasons, beside fpcalc on the stretches that Playhouse listens to. */
export async function intros(bench: Bench) {
  const folder = bench.media.folder("seasons");
  const trial = "-q -p playhouse-intros --features testing --example trial".split(" ");
  const manifest = ["--manifest-path", join(CHECKOUT, "Cargo.toml")];
  await run("cargo", ["run", ...manifest, ...trial, folder, String(2000 * bench.media.seed), "2"]);
  const episodes = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".mkv"))
    .map((path) => join(folder, path));
  const windows = (await Promise.all(episodes.map((path) => windowsOf(bench, path)))).flat();

  const library = { kind: "shows", folder, works: episodes.length, noun: "episode" } as const;
  // Some builds of fpcalc report the end of a file as an error, after printing its fingerprint.
  const script = 'fpcalc -raw -length 0 "$0" | grep -c FINGERPRINT';
  const fingerprint = async () => {
    const options = ["-0", "-n1", `-P${availableParallelism()}`, "sh", "-c", script];
    const { stdout } = await run("xargs", options, windows.join("\0"));
    assert.equal(stdout, "1\n".repeat(windows.length));
  };
  const scan = async () => (await new Installation(bench).scan(library)).took;
  const [own, peer] = await inTurns(3, scan, () => timed(fingerprint));
  const [work, baseline] = [
    `Intros of ${episodes.length} episodes`,
    { name: "fpcalc", value: peer },
  ];
  report({ work, ours: ms(own), baseline, asSpeed: true });
}

/** fpcalc cannot seek, so it is handed the windows as files of their own. */
async function windowsOf(bench: Bench, episode: string): Promise<string[]> {
  const options = "-v error -show_entries format=duration -of csv=p=0".split(" ");
  if (Number((await run("ffprobe", [...options, episode])).stdout) < 16 * 60) return [episode];
  const [opening, ending] = [join(bench.newFolder(), "1.mkv"), join(bench.newFolder(), "2.mkv")];
  ffmpeg`-i ${episode} -t 11:00 -c copy ${opening}`;
  ffmpeg`-sseof -5:00 -i ${episode} -c copy ${ending}`;
  return [opening, ending];
}
