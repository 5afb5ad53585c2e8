import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { times } from "../media/Random.ts";
import type { Bench } from "../support/Bench.ts";
import { Installation } from "../support/Installation.ts";
import { ms, report } from "../support/report.ts";
import type { Identified, Page } from "../support/Server.ts";
import { medianOf, timed, until, untilQuiet } from "../support/timing.ts";

export async function podcasts(bench: Bench) {
  for (const episodes of [30, 3000]) await measure(bench, episodes);
}

async function measure(bench: Bench, episodes: number) {
  const random = bench.media.random("feed");
  const item = (at: number) => `<item><guid>${at}</guid><title>${random.name()}</title>
    <pubDate>${new Date(1.4e12 + at * 8.64e7).toUTCString()}</pubDate>
    <description><![CDATA[<p>${times(150, () => random.word()).join(" ")}</p>]]></description>
    <enclosure url="http://127.0.0.1/${at}.mp3" type="audio/mpeg"/></item>`;
  const items = times(episodes, item);
  const publisher = createServer((_, response) =>
    response.end(
      `<rss version="2.0"><channel><title>Feed</title>${items.join("")}</channel></rss>`,
    ),
  );
  await once(publisher.listen(0, "127.0.0.1").unref(), "listening");
  const host = `127.0.0.1:${(publisher.address() as AddressInfo).port}`;

  // It has no library, so the feed is all that it calls.
  const installation = new Installation(bench);
  installation.nodeFlags = ["--allow-host", host, "--podcast-downloads", "0"];
  await installation.addAdmin();
  const server = await installation.serve();
  let id = "";
  const untilListed = () =>
    until(async () => {
      const query =
        "query ($id: ID!) { podcastEpisodes(podcastId: $id, size: 1) { totalElements } }";
      return (await server.field<Page<never>>(query, { id })).totalElements === items.length;
    }, 5);
  const first = await timed(async () => {
    const subscribe = `mutation { subscribePodcast(feedUrl: "http://${host}/feed") { id } }`;
    ({ id } = await server.field<Identified>(subscribe));
    await untilListed();
  });
  const refresh = await medianOf(3, async () => {
    await untilQuiet();
    items.push(item(items.length));
    return await timed(() => server.ask("mutation { refreshPodcasts }").then(untilListed));
  });
  const feed = `a feed of ${episodes.toLocaleString("en")}`;
  report({ work: `Subscribing to ${feed}`, ours: ms(first) });
  report({ work: `Refreshing ${feed} with a new episode`, ours: ms(refresh) });
  await server.stop();
  publisher.close();
}
