import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import type { Library } from "../media/Media.ts";
import type { Bench } from "../support/Bench.ts";
import { Installation } from "../support/Installation.ts";
import { scanWithMinidlna } from "../support/minidlna.ts";
import { megabytes, ms, report } from "../support/report.ts";
import { inTurns, medianOf, run, timed, until } from "../support/timing.ts";

const RESTING_MS = 15_000;

export async function scan(bench: Bench) {
  const { media } = bench;
  const tracks = media.tracks(10_000);
  const mixed = [media.tracksWithCovers(10_000), media.episodes(2000)];
  const whole = async (...libraries: Library[]) =>
    (await new Installation(bench).scan(...libraries)).took;
  const compare = (work: string, own: number, peer: number, target?: { atLeast: number }) =>
    report({
      work,
      ours: ms(own),
      baseline: { name: "MiniDLNA", value: peer },
      asSpeed: true,
      target,
    });

  const [own, peer] = await inTurns(
    3,
    () => whole(tracks),
    () => scanWithMinidlna(bench, [tracks]),
  );
  compare("First scan of 10,000 tracks, search included", own, peer, { atLeast: 3 });
  const [playable, finished, mixedPeer] = await inTurns(
    3,
    () => untilPlayable(bench, mixed),
    () => whole(...mixed),
    () => scanWithMinidlna(bench, mixed),
  );
  compare("10,000 tracks with covers and 2,000 episodes, until playable", playable, mixedPeer, {
    atLeast: 3,
  });
  compare("The same, until search and the covers' BlurHashes are done", finished, mixedPeer);
  await rescan(bench, "Rescan of 10,000 tracks", tracks);
  await rescan(bench, "Rescan of 2,000 episodes", media.episodes(2000));
}

async function untilPlayable(bench: Bench, libraries: Library[]): Promise<number> {
  const installation = new Installation(bench);
  await installation.addAdmin();
  const started = performance.now();
  const server = await installation.serve(...libraries);
  for (const { noun, works } of libraries) {
    await until(async () => (await server.count(`${noun}s`)) === works, 40);
  }
  const took = performance.now() - started;
  for (const { noun } of libraries) {
    type Work = { mediaFile: { mediaFileStreams: unknown[] }[] };
    const newest = await server.list<Work>(
      `${noun}s`,
      "mediaFile { mediaFileStreams { codecType } }",
    );
    assert(newest.every((work) => work.mediaFile[0]?.mediaFileStreams.length));
  }
  await server.stop();
  return took;
}

async function rescan(bench: Bench, work: string, library: Library) {
  const installation = new Installation(bench);
  await installation.scan(library);
  const find = 'exec find "$0" -printf "%s %T@" >/dev/null';
  const [own, peer] = await inTurns(
    15,
    async () => (await installation.scan(library)).took,
    () => timed(() => run("sh", ["-c", find, library.folder])),
  );
  report({ work, ours: ms(own), baseline: { name: "`find`", value: peer }, target: { atMost: 5 } });
}

export async function growth(bench: Bench) {
  const [small, large] = [bench.media.tracks(10_000), bench.media.tracks(100_000)];
  const tenth = await medianOf(3, async () => (await new Installation(bench).scan(small)).took);
  const installation = new Installation(bench);
  const { took, peakMegabytes } = await installation.scan(large);
  const baseline = { name: "10,000", value: tenth };
  report({
    work: "First scan of 100,000 tracks",
    ours: ms(took),
    baseline,
    target: { atMost: 12 },
  });
  const peak = Math.max(peakMegabytes, (await installation.scan(large)).peakMegabytes);
  report({
    work: "Its peak memory, or its rescan's",
    ours: megabytes(peak),
    target: { atMost: 250 },
  });
}

export async function start(bench: Bench) {
  const installation = new Installation(bench);
  await installation.addAdmin();
  const reportMemory = async (work: string) => {
    const server = await installation.serve(bench.media.tracks(10_000));
    await server.settle();
    await server.list("albums", "name");
    await sleep(RESTING_MS);
    report({ work, ours: megabytes(server.residentMegabytes()), target: { atMost: 60 } });
    await server.stop();
  };
  await reportMemory("Resident memory at rest, after a first scan of 10,000 tracks");
  await reportMemory("The same after a restart");

  const took = await medianOf(9, async () => {
    const started = performance.now();
    const server = await installation.serve();
    assert.equal(await server.count("tracks"), 10_000);
    const took = performance.now() - started;
    await server.stop();
    return took;
  });
  report({ work: "Start to first answer", ours: ms(took), target: { atMost: 150 } });
}
