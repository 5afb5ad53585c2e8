import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import {
  audioPlayer,
  chooseFromMenu,
  expectHearing,
  pressInPlayer,
  readAudio,
  record,
  seekTo,
} from "./support/audio";
import { checkScreen } from "./support/checks";
import { test as base } from "./support/fixtures";
import { Publisher } from "./support/Publisher";
import { admin } from "./support/Server";
import { signIn } from "./support/steps";

const MARKUP = "<img src=x onerror=alert(1)>";

const test = base.extend<{ publisher: Publisher }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads dependencies from the pattern
  publisher: async ({}, use) => {
    const publisher = new Publisher();
    await publisher.start();
    await use(publisher);
    publisher.stop();
  },
});

test("an audiobook in one file has chapters, speed and a sleep timer", async ({
  page,
  collection,
}) => {
  collection.addAudio("books/Ann Lee/Tides.m4b", {
    seconds: 180,
    tags: { album: "Tides", artist: "Ann Lee" },
    chapters: ["Ebb", "Slack", "Flood"],
  });
  await page.clock.install();
  await collection.open(page, ["books"]);
  const position = audioPlayer(page).getByLabel("Position");
  const chooseSleep = async (name: string) => {
    await pressInPlayer(page, "Sleep timer");
    await pressInPlayer(page, name);
  };

  await page.getByRole("link", { name: "Tides" }).click();
  await page.getByRole("button", { name: "Listen", exact: true }).click();
  await expectHearing(page, "Ebb");
  await pressInPlayer(page, "Speed");
  await pressInPlayer(page, "1.5×");
  await seekTo(page, 59);
  await expectHearing(page, "Slack");
  const audio = await readAudio(page);
  expect(audio?.speed).toBe(1.5);
  expect(audio?.seconds).toBeGreaterThan(60);

  await pressInPlayer(page, "Pause");
  await chooseSleep("At the end of this one");
  await checkScreen(page, "audiobook");
  await seekTo(page, 59);
  await pressInPlayer(page, "Play");
  await expect(audioPlayer(page)).toContainText("Flood");
  expect(await readAudio(page)).toBeUndefined();
  await pressInPlayer(page, "Forward 30 seconds");
  await pressInPlayer(page, "Back 15 seconds");
  await expect(position).toHaveAttribute("aria-valuetext", /^0:1[4-9] of 1:00$/);

  await pressInPlayer(page, "Play");
  await expectHearing(page, "Flood");
  await chooseSleep("In 5 minutes");
  await page.clock.setSystemTime(Date.now() + 6 * 60_000);
  await expect.poll(() => readAudio(page)).toBeUndefined();
  await page.clock.setSystemTime(Date.now());

  await pressInPlayer(page, "Close the player");
  await expect(page.getByRole("img", { name: "Heard" })).toHaveCount(2);
  await page.getByRole("button", { name: "Continue listening" }).click();
  await expectHearing(page, "Flood");
  expect((await readAudio(page))?.seconds).toBeGreaterThan(134);
});

function feed(address: string, title: string, episodes: number): string {
  const items = Array.from({ length: episodes }, (_, index) => {
    const number = index + 1;
    return `<item><guid>${title}${number}</guid><title>Tide ${number}.</title>
      <description>&amp;lt;img src=x onerror=alert(1)&amp;gt; News from the quay.</description>
      <pubDate>${new Date(Date.UTC(2020, 0, number)).toUTCString()}</pubDate>
      <enclosure url="${address}/${number}.mp3" type="audio/mpeg"/></item>`;
  });
  return `<rss version="2.0"><channel><title>${title}</title>${items.join("")}</channel></rss>`;
}

test("podcasts are subscribed to, downloaded and heard", async ({
  page,
  server,
  publisher,
  scratch,
}) => {
  const { address, files } = publisher;
  record(join(scratch, "episode.mp3"), { seconds: 200 });
  for (const number of [1, 32])
    files.set(`/${number}.mp3`, readFileSync(join(scratch, "episode.mp3")));
  files.set("/quay.xml", feed(address, "Quay Talk", 32));
  for (const name of ["Nets", "Knots"]) files.set(`/${name}.xml`, feed(address, name, 0));
  const found = {
    collectionName: MARKUP,
    feedUrl: `${address}/quay.xml`,
    artworkUrl600: `${address}/artwork.png`,
  };
  files.set("/itunes/search", JSON.stringify({ results: [found] }));
  server.addAdmin();
  server.askServicesAt(address);
  // A scheduled refresh would come in the middle of some runs.
  const flags = ["--podcast-downloads=2", "--podcast-schedule=0 0 29 2 *"];
  await page.goto(`${await server.start([], flags)}/admin/podcasts`);
  await signIn(page, admin);

  const button = (name: string) =>
    page.getByRole("main").getByRole("button", { name, exact: true });
  const subscriptions = page.getByRole("region", { name: "Subscriptions" }).locator("strong");
  const episodes = page.getByRole("region", { name: "Episodes" }).getByRole("listitem");

  await test.step("by address, from the directory and from OPML", async () => {
    const field = page.getByLabel("Name or feed address");
    await field.fill(`${address}/absent.xml`);
    await button("Subscribe").click();
    await expect(page.getByRole("alert")).toContainText("404");
    await field.fill(`${address}/Nets.xml`);
    await button("Subscribe").click();
    await expect(subscriptions).toHaveText(["Nets"]);
    await field.fill("quay");
    await button("Search").click();
    await page.getByRole("listitem").filter({ hasText: MARKUP }).getByRole("button").click();
    const opml = `<opml version="2.0"><body><outline text="Knots" xmlUrl="${address}/Knots.xml"/></body></opml>`;
    await page
      .locator("[type=file]")
      .setInputFiles({ name: "feeds.opml", mimeType: "text/xml", buffer: Buffer.from(opml) });
    await expect(subscriptions).toHaveText(["Knots", "Nets", "Quay Talk"]);
    await checkScreen(page, "manage-podcasts");
    expect(publisher.requestedPaths).not.toContain("/artwork.png");

    await button("Unsubscribe from Nets").click();
    await button("Unsubscribe").click();
    await expect(subscriptions).toHaveText(["Knots", "Quay Talk"]);
    const download = page.waitForEvent("download");
    await button("Export OPML").click();
    expect(readFileSync(await (await download).path(), "utf8")).toContain(`${address}/quay.xml`);
    files.set("/Knots.xml", feed(address, "Knots Again", 0));
    await button("Refresh feeds").click();
    await expect(subscriptions).toHaveText(["Knots Again", "Quay Talk"]);
  });

  await test.step("episodes show their downloads and progress", async () => {
    await page.getByRole("navigation", { name: "Libraries" }).getByText("Podcasts").click();
    await expect(page.getByText("2 podcasts")).toBeVisible();
    await page.getByRole("link", { name: "Quay Talk" }).click();
    await expect(episodes.nth(1).getByRole("alert")).toContainText("404");
    await episodes.last().scrollIntoViewIfNeeded();
    await expect(episodes).toHaveCount(32);
    await button("Play Tide 32.").click();
    await expectHearing(page, "Tide 32.");
    await seekTo(page, 80);
    await pressInPlayer(page, "Close the player");
    await expect(episodes.first()).toContainText("2 min left");
    await checkScreen(page, "podcast");
    await chooseFromMenu(page, "Tide 32.", "Mark as heard");
    await expect(episodes.first()).toContainText("Heard");
    await chooseFromMenu(page, "Tide 32.", "Delete download");
    await expect(episodes.first()).toContainText("Not downloaded");
  });

  await test.step("an old episode is downloaded, and then plays", async () => {
    await page.getByLabel("Order").selectOption("Oldest first");
    await expect(episodes.first()).toContainText("Tide 1.");
    await button("Download and play Tide 1.").click();
    await expectHearing(page, "Tide 1.");
    await chooseFromMenu(page, "Tide 1.", "Add to playlist");
    await page.getByLabel("New playlist").fill("Later");
    await page.getByRole("button", { name: "Create and add" }).click();
    await page.getByRole("link", { name: "Playlists" }).click();
    await expect(page.getByRole("link", { name: "Later 1 episode" })).toBeVisible();
  });
});
