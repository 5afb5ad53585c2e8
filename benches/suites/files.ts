import assert from "node:assert/strict";
import { statSync, writeFileSync } from "node:fs";
import { userInfo } from "node:os";
import { join } from "node:path";
import { times } from "../media/Random.ts";
import type { Bench } from "../support/Bench.ts";
import { restingServer } from "../support/Installation.ts";
import { httpRequest, load } from "../support/load.ts";
import { ms, perSecond, report } from "../support/report.ts";
import type { Identified } from "../support/Server.ts";
import { freePort, isListening } from "../support/services.ts";
import { inTurns, median, timed, until } from "../support/timing.ts";

const RANGE_BYTES = 1 << 20;

/** The same bytes at each server. */
interface Wanted {
  ours: string;
  theirs: string;
  headers?: Record<string, string>;
}

export async function files(bench: Bench) {
  const long = bench.media.longFilms();
  const { server } = await restingServer(bench, long, bench.media.tracksWithCovers(600));
  const site = bench.newFolder();
  const nginx = await startNginx(bench, site, long.folder);
  const { token } = await server.field<{ token: string }>(
    "mutation { createStreamToken { token } }",
  );

  const compare = async (work: string, wanted: Wanted[]) => {
    for (const { ours, theirs, headers } of wanted.slice(0, 3)) {
      const get = async (url: string) =>
        Buffer.from(await (await fetch(url, { headers })).arrayBuffer());
      assert((await get(server.url + ours)).equals(await get(nginx + theirs)));
    }
    const rate = async (url: string, side: "ours" | "theirs") => {
      const requests = wanted.map((it) => httpRequest(`GET ${it[side]}`, it.headers ?? {}));
      return (await load(bench, url, requests)).perSecond;
    };
    const [own, peer] = await inTurns(
      3,
      () => rate(server.url, "ours"),
      () => rate(nginx, "theirs"),
    );
    const baseline = { name: "nginx", value: peer };
    report({ work, ours: perSecond(own), baseline, target: { atLeast: 0.8 } });
  };

  type Film = { name: string; mediaFile: [Identified] };
  const [film] = await server.list<Film>("movies", "name mediaFile { id }");
  const random = bench.media.random("ranges");
  const { size } = statSync(join(long.folder, `${film.name}.mkv`));
  const ranges = times(500, () => random.below(size - RANGE_BYTES)).map((start) => ({
    ours: `/api/mediaFile/${film.mediaFile[0].id}/download?token=${token}`,
    theirs: `/films/${film.name}.mkv`,
    headers: { Range: `bytes=${start}-${start + RANGE_BYTES - 1}` },
  }));
  await compare("Ranges of 1 MiB of an original", ranges);

  const [covers, firstTimes]: [Wanted[], number[]] = [[], []];
  for (const { images } of await server.list<{ images: [Identified] }>("albums", "images { id }")) {
    const [{ id }] = images;
    const ours = `/api/images/${id}/download?width=320&token=${token}`;
    firstTimes.push(
      await timed(async () => writeFileSync(join(site, id), await server.send(ours))),
    );
    covers.push({ ours, theirs: `/${id}` });
  }
  await compare("Cached covers", covers);
  report({ work: "A cover's first thumbnail", ours: ms(median(firstTimes)) });
}

/** With Debian's settings for speed, and without its access log. */
async function startNginx(bench: Bench, site: string, films: string): Promise<string> {
  const [folder, port] = [bench.newFolder(), await freePort()];
  const spools = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; pid pid; user ${userInfo().username}; worker_processes auto; events {}
    http {
      sendfile on; tcp_nopush on; access_log off; keepalive_requests 1000000;
      ${spools.map((spool) => `${spool}_temp_path .;`).join(" ")}
      server { listen 127.0.0.1:${port}; root "${site}"; location /films/ { alias "${films}/"; } }
    }`,
  );
  bench.start("/usr/sbin/nginx", ["-p", folder, "-c", "nginx.conf", "-e", "stderr"]);
  await until(() => isListening(port));
  return `http://127.0.0.1:${port}`;
}
