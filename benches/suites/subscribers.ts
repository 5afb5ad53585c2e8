import assert from "node:assert/strict";
import { connect, type Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { times } from "../media/Random.ts";
import type { Bench } from "../support/Bench.ts";
import { restingServer } from "../support/Installation.ts";
import { httpRequest } from "../support/load.ts";
import { megabytes, ms, report } from "../support/report.ts";
import type { Server } from "../support/Server.ts";
import { medianOf, timed } from "../support/timing.ts";

const SUBSCRIBERS = 5000;
/** The most that one user may have. */
const SOCKETS_PER_USER = 100;
const READ_BUFFER = Buffer.alloc(4096);
const QUERY =
  "subscription { nowPlaying { playQueueId userName title playState progressInMilliseconds } }";

export async function subscribers(bench: Bench) {
  const { server } = await restingServer(bench, bench.media.episodes(300));
  const queue = await server.newQueue("SHOW", (await server.list("shows"))[0].id);
  let [awaited, untold, allTold] = ["", 0, () => {}];
  const hear = (bytes: Buffer) => {
    if (bytes.includes(awaited) && --untold === 0) allTold();
  };
  const sockets: Socket[] = [];
  try {
    while (sockets.length < SUBSCRIBERS) {
      const token = await newUser(server, `User ${sockets.length}`);
      const opening = times(SOCKETS_PER_USER, () => subscribe(server.url, token, hear));
      sockets.push(...(await Promise.all(opening)));
    }
    const took = await medianOf(9, async (run) => {
      await sleep(300);
      const position = 3000 + run;
      [awaited, untold] = [`"progressInMilliseconds":${position}`, SUBSCRIBERS];
      const told = new Promise<void>((resolve) => {
        allTold = resolve;
      });
      const heartbeat = `mutation { updatePlayQueue(id: "${queue.id}",
        playQueueItemId: "${queue.currentItemId}", progressInMilliseconds: ${position}) { id } }`;
      return await timed(() => Promise.all([server.ask(heartbeat), told]));
    });
    report({
      work: "One change told to 5,000 subscribers",
      ours: ms(took),
      target: { atMost: 100 },
    });
    report({ work: "Resident memory with them", ours: megabytes(server.residentMegabytes()) });
  } finally {
    for (const socket of sockets) socket.destroy();
  }
}

async function newUser(server: Server, name: string): Promise<string> {
  const account = `name: "${name}", password: "long enough"`;
  await server.ask(`mutation { createUser(${account}, isAdmin: false) { id } }`);
  return (await server.field<{ token: string }>(`mutation { signIn(${account}) { token } }`)).token;
}

/** On a bare socket, as a WebSocket library would take longer to read than the server to write. */
async function subscribe(
  url: string,
  token: string,
  hear: (bytes: Buffer) => void,
): Promise<Socket> {
  let onBytes = hear;
  const callback = (length: number) => {
    onBytes(READ_BUFFER.subarray(0, length));
    return true;
  };
  const [host, port] = ["127.0.0.1", Number(new URL(url).port)];
  const socket = connect({ host, port, onread: { buffer: READ_BUFFER, callback } });
  const exchange = async (sent: string | Buffer, expected: string) => {
    socket.write(sent);
    const answer = await new Promise<string>((resolve) => {
      onBytes = (bytes) => resolve(String(bytes));
    });
    assert(answer.includes(expected), answer);
    onBytes = hear;
  };
  const upgrade = {
    Connection: "Upgrade",
    Upgrade: "websocket",
    "Sec-WebSocket-Version": 13,
    "Sec-WebSocket-Key": Buffer.alloc(16).toString("base64"),
    "Sec-WebSocket-Protocol": "graphql-transport-ws",
  };
  await exchange(httpRequest("GET /api/graphql", upgrade), " 101 ");
  const payload = { Authorization: `Bearer ${token}` };
  await exchange(textFrame({ type: "connection_init", payload }), "connection_ack");
  await exchange(
    textFrame({ type: "subscribe", id: "1", payload: { query: QUERY } }),
    "nowPlaying",
  );
  return socket;
}

/** Padded to need the two-byte length, and masked with zeros. */
function textFrame(message: object): Buffer {
  const text = Buffer.from(JSON.stringify(message).padEnd(126));
  const header = [0x81, 0x80 | 126, text.length >> 8, text.length & 255, 0, 0, 0, 0];
  return Buffer.concat([Buffer.from(header), text]);
}
