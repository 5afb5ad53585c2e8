import { once } from "node:events";
import { type AddressInfo, connect, createServer } from "node:net";
import { join } from "node:path";
import type { Bench } from "./Bench.ts";
import { CHECKOUT } from "./paths.ts";
import { run, until } from "./timing.ts";

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

export async function isListening(port: number): Promise<boolean> {
  const socket = connect(port, "127.0.0.1");
  try {
    await once(socket, "connect");
    return true;
  } catch {
    return false;
  } finally {
    socket.destroy();
  }
}

async function startService(bench: Bench, kind: string): Promise<number> {
  const port = await freePort();
  const env = { ...process.env, POSTGRES_FSYNC: "on" };
  const args = [kind, bench.newFolder(), String(port)];
  const service = bench.start(join(CHECKOUT, "scripts/service"), args, { env });
  await until(() => {
    if (service.exitCode !== null) throw new Error(`${kind} did not start.`);
    return isListening(port);
  }, 100);
  return port;
}

/** Gives a function that makes an empty database and returns its URL. */
export async function startPostgres(bench: Bench): Promise<() => Promise<string>> {
  const server = `postgres://playhouse@127.0.0.1:${await startService(bench, "postgres")}`;
  await until(() => run("pg_isready", ["-d", `${server}/postgres`]).then(Boolean, () => false));
  let databases = 0;
  return async () => {
    const name = `bench_${++databases}`;
    await run("psql", [`${server}/postgres`, "-c", `CREATE DATABASE ${name}`]);
    return `${server}/${name}`;
  };
}

export async function startRabbit(bench: Bench): Promise<string> {
  return `amqp://guest:guest@127.0.0.1:${await startService(bench, "rabbitmq")}`;
}

export async function startTypesense(bench: Bench): Promise<string> {
  const url = `http://127.0.0.1:${await startService(bench, "typesense")}`;
  await until(async () => (await fetch(`${url}/health`)).ok, 200);
  return url;
}
