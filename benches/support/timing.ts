import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";

/** Runs a program to its end, and fails if it does. */
export async function run(command: string, args: string[], input = "") {
  const running = promisify(execFile)(command, args, { maxBuffer: 1 << 28 });
  running.child.stdin?.on("error", () => {}).end(input);
  return await running;
}

/** In milliseconds, as all times here are. */
export async function timed(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length * share)] ?? Number.NaN;
}

export const median = (values: number[]) => percentile(values, 0.5);

export async function medianOf(runs: number, measure: (run: number) => Promise<number>) {
  const [value] = await inTurns(runs, measure);
  return value;
}

/** The median of each side. They take turns, so that both meet the same machine. */
export async function inTurns<Sides extends ((run: number) => Promise<number>)[]>(
  runs: number,
  ...sides: Sides
) {
  const values = sides.map((): number[] => []);
  for (let run = 0; run < runs; run++) {
    for (const [side, measure] of sides.entries()) values[side]?.push(await measure(run));
  }
  return values.map(median) as { [Side in keyof Sides]: number };
}

export async function until(isDone: () => boolean | Promise<boolean>, everyMs = 20) {
  const deadline = Date.now() + 4 * 60_000;
  while (!(await isDone())) {
    if (Date.now() > deadline) throw new Error("Waited in vain.");
    await sleep(everyMs);
  }
}

/** Waits until nothing on the machine is at work. */
export async function untilQuiet() {
  const busyTicks = () => {
    const [, user, nice] = readFileSync("/proc/stat", "utf8").split(/\s+/);
    return Number(user) + Number(nice);
  };
  let before = Number.NEGATIVE_INFINITY;
  await until(() => {
    const earlier = before;
    before = busyTicks();
    return before - earlier <= 6;
  }, 300);
}
