import { execFileSync } from "node:child_process";
import { dirname } from "node:path";
import { expect, type Page } from "@playwright/test";
import { manage } from "./support/admin";
import { askApi, checkScreen } from "./support/checks";
import { test } from "./support/fixtures";
import { admin } from "./support/Server";
import { signIn } from "./support/steps";

const MALFORMED = ["<img src=x onerror=alert(1)>", "second", "third"];

/** Asks for a film's first segment, as a player would. The pass then stays for half a minute. */
async function startTranscode(page: Page) {
  const { movies } = await askApi<{ movies: { content: { mediaFile: { id: string }[] }[] } }>(
    page,
    "{ movies { content { mediaFile { id } } } }",
  );
  await page.evaluate(async (file) => {
    let address = new URL(`/api/hls/${file}/master.m3u8?direct=false`, location.href);
    while (address.pathname.endsWith(".m3u8")) {
      const playlist = await (await fetch(address)).text();
      address = new URL(playlist.match(/^[^#\n].*/m)?.[0] ?? "/", address);
    }
    await (await fetch(address)).arrayBuffer();
  }, movies.content[0]?.mediaFile[0]?.id);
}

test("an admin watches and steers the cluster", async ({ page, server, collection }) => {
  const movies = dirname(collection.addText("movies/.keep", ""));
  // Long enough that its transcode cannot run to the end before it is seen.
  const picture = "-v error -f lavfi -i testsrc2=size=128x72:rate=2 -t 600 -g 100 -c:v mpeg4";
  execFileSync("ffmpeg", [...picture.split(" "), `${movies}/Long Day (2001).mkv`]);
  server.addAdmin();
  for (const body of MALFORMED) server.enqueue("app.ister.server.MovieFound", body);
  await page.goto(await server.start([`movies=${movies}`], ["--node", "attic"]));
  await signIn(page, admin);
  await expect(page.getByRole("link", { name: "Long Day" }).first()).toBeVisible();
  const actor = page.getByRole("listitem").filter({ hasText: "Search reindex requested" });
  const event = page.getByRole("button", { name: "Search reindex" });

  await test.step("a paused actor's events wait, as the graph shows", async () => {
    await manage(page, "Actors");
    await page.getByText("global", { exact: true }).click();
    await actor.getByRole("button", { name: "Pause" }).click();
    await expect(actor).toContainText("paused");
    await askApi(page, "mutation { reindexSearch }");
    await checkScreen(page, "admin-actors");

    await manage(page, "Events");
    await expect(event).toContainText("1 waiting");
    await checkScreen(page, "admin-events");
    await page.getByRole("button", { name: "Media file found" }).click();
    const queues = page.getByRole("region", { name: "Media file found" });
    await expect(queues).toContainText("Movie found");
    const cells = queues.getByRole("row", { name: "attic-movies" }).getByRole("cell");
    await expect(cells).toHaveText(["0", /\/s/, "1", "1"]);
  });

  await test.step("it is resumed and restarted", async () => {
    await manage(page, "Actors");
    await page.getByLabel("Find an actor").fill("search reindex");
    await actor.getByRole("button", { name: "Resume" }).click();
    await expect(actor).toContainText(/[1-9] handled/);
    await actor.getByRole("button", { name: "Restart" }).click();
    await expect(actor).toContainText("1 restart");
  });

  await test.step("the node, its throughput and its transcode are shown", async () => {
    await manage(page, "Cluster");
    await expect(page.getByRole("article", { name: "attic" })).toContainText("Running");
    await startTranscode(page);
    await expect(page.getByRole("region", { name: "Transcodes" })).toContainText("Long Day");
    const plot = (name: string) => page.getByRole("figure").filter({ hasText: name });
    await expect(plot("Events handled")).toContainText(/Peak [\d.]*[1-9]/);
    await checkScreen(page, "admin-cluster");
  });

  await test.step("dead letters are replayed and discarded", async () => {
    await manage(page, "Failures");
    const letters = page.getByRole("region", { name: "Dead letters" }).getByRole("listitem");
    const failures = page.getByRole("region", { name: "Recent failures" }).getByRole("listitem");
    const dialog = page.getByRole("dialog");
    await expect(letters).toHaveCount(3);
    const letter = letters.filter({ hasText: MALFORMED[0] });
    await letter.getByText("Message", { exact: true }).click();
    await expect(letter.locator("pre")).toBeVisible();
    await expect(failures).toHaveCount(3);
    await checkScreen(page, "admin-failures");

    await letter.getByRole("button", { name: "Replay" }).click();
    await expect(failures).toHaveCount(4);
    await expect(letters.last()).toContainText(`${MALFORMED[0]}`);
    await letter.getByRole("button", { name: "Discard" }).click();
    await dialog.getByRole("button", { name: "Discard", exact: true }).click();
    await expect(letters).toHaveCount(2);

    await page.getByRole("button", { name: "Discard all" }).click();
    await dialog.getByRole("button", { name: "Discard", exact: true }).click();
    await expect(page.getByText("There are no dead letters")).toBeVisible();
  });

  await test.step("a scan that waits for a paused actor shows how far it is", async () => {
    const reader = "app.ister.server.MediaFileFound.attic-movies";
    await askApi(page, `mutation { pauseActor(node: "attic", actor: "${reader}") }`);
    collection.addVideo("movies/Short Night (2002).mp4", 1);
    await manage(page, "Libraries");
    await page.getByRole("button", { name: "Scan now" }).click();
    const scan = page.getByRole("region", { name: "Scan", exact: true });
    await expect(scan).toContainText(/1 file read · \d waiting/);
    await expect(scan.getByRole("progressbar")).toBeVisible();
  });
});
