import { availableParallelism, cpus } from "node:os";
import { parseArgs } from "node:util";
import { Media, SHAPES } from "./media/Media.ts";
import { books } from "./suites/books.ts";
import { catalogue } from "./suites/catalogue/index.ts";
import { cluster } from "./suites/cluster.ts";
import { events } from "./suites/events.ts";
import { files } from "./suites/files.ts";
import { intros } from "./suites/intros.ts";
import { playback } from "./suites/playback.ts";
import { podcasts } from "./suites/podcasts.ts";
import { previews } from "./suites/previews.ts";
import { growth, scan, start } from "./suites/scan.ts";
import { search } from "./suites/search.ts";
import { subscribers } from "./suites/subscribers.ts";
import { Bench } from "./support/Bench.ts";

const suites: Record<string, (bench: Bench) => Promise<void>> = {
  scan,
  growth,
  start,
  cluster,
  events,
  catalogue,
  files,
  playback,
  subscribers,
  books,
  podcasts,
  search,
  previews,
  intros,
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { shape: { type: "string", default: "tidy" }, seed: { type: "string", default: "1" } },
});
const shape = SHAPES.find((known) => known === values.shape);
const seed = Number(values.seed);
if (!shape || !(Number.isInteger(seed) && seed > 0) || positionals.some((name) => !suites[name])) {
  console.error(`Usage: benches/run [--shape ${SHAPES.join("|")}] [--seed N] [SUITE...]`);
  console.error(`The suites are ${Object.keys(suites).join(", ")}.`);
  process.exit(2);
}

console.log(`${availableParallelism()} cores of ${cpus()[0]?.model}; ${shape} media, seed ${seed}`);
console.log("\n| Work | Playhouse | Baseline | Ratio | Target |\n|---|---|---|---|---|");
for (const [name, suite] of Object.entries(suites)) {
  if (positionals.length > 0 && !positionals.includes(name)) continue;
  const bench = new Bench(new Media(shape, seed));
  const interrupt = () => void bench.clear().then(() => process.exit(130));
  process.once("SIGINT", interrupt).once("SIGTERM", interrupt);
  try {
    await suite(bench);
  } catch (error) {
    console.error(`The suite ${name} did not finish:`, error);
    process.exitCode = 1;
  } finally {
    await bench.clear();
    process.off("SIGINT", interrupt).off("SIGTERM", interrupt);
  }
}
