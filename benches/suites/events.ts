import { join } from "node:path";
import type { Bench } from "../support/Bench.ts";
import { TARGET } from "../support/paths.ts";
import { perSecond, report } from "../support/report.ts";
import { startPostgres, startRabbit } from "../support/services.ts";
import { inTurns, medianOf, run } from "../support/timing.ts";

/** Events a second, from `benches/events`. */
async function rate(...args: string[]): Promise<number> {
  return Number((await run(join(TARGET, "release/bench-events"), args)).stdout);
}

export async function events(bench: Bench) {
  const embedded = await medianOf(3, () => rate("embedded", "200000", bench.newFolder()));
  report({ work: "Events, embedded", ours: perSecond(embedded), target: { atLeast: 50_000 } });

  const [newDatabase, broker] = [await startPostgres(bench), await startRabbit(bench)];
  const [own, bare] = await inTurns(
    3,
    async () => rate("cluster", "50000", await newDatabase(), broker),
    () => rate("lapin", "50000", broker),
  );
  report({
    work: "Events on PostgreSQL and RabbitMQ",
    ours: perSecond(own),
    baseline: { name: "Bare lapin", value: bare },
    target: { atLeast: 0.6 },
  });
}
