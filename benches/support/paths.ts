import { join, resolve } from "node:path";

export const CHECKOUT = resolve(import.meta.dirname, "../..");
export const TARGET = resolve(process.env.BENCH_TARGET ?? join(CHECKOUT, "target"));
export const PLAYHOUSE = resolve(process.env.PLAYHOUSE_BIN ?? join(TARGET, "release/playhouse"));
