import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import type { Bench } from "../support/Bench.ts";
import { Installation } from "../support/Installation.ts";
import { ms, report } from "../support/report.ts";
import { startPostgres, startRabbit } from "../support/services.ts";
import { inTurns, run, timed } from "../support/timing.ts";

/** Probing every file would take minutes, and each takes the same time. */
const SAMPLE = 100;

export async function cluster(bench: Bench) {
  const library = bench.media.tracks(10_000);
  const [newDatabase, broker] = [await startPostgres(bench), await startRabbit(bench)];
  const sample = readdirSync(library.folder, { recursive: true, encoding: "utf8" })
    .filter((path) => /\.(mp3|flac)$/.test(path))
    .filter((_, at) => at % (library.works / SAMPLE) === 0)
    .map((path) => join(library.folder, path));

  const scan = async () => {
    const installation = new Installation(bench);
    installation.databaseUrl = await newDatabase();
    installation.nodeFlags.push("--amqp-url", broker);
    return (await installation.scan(library)).took;
  };
  const probe = async () => {
    const ffprobe = "ffprobe -v error -show_format -show_streams -of json".split(" ");
    const options = ["-0", "-n1", `-P${availableParallelism()}`, ...ffprobe];
    const { stdout } = await run("xargs", options, sample.join("\0"));
    assert.equal(stdout.match(/"format_name"/g)?.length, SAMPLE);
  };
  const [own, peer] = await inTurns(3, scan, () => timed(probe));
  report({
    work: "First scan of 10,000 tracks on PostgreSQL and RabbitMQ",
    ours: ms(own),
    baseline: { name: "ffprobe", value: (peer * library.works) / SAMPLE },
    asSpeed: true,
    target: { atLeast: 20 },
  });
}
