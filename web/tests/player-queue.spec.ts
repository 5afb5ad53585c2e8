import { expect, type Route } from "@playwright/test";
import { askApi, checkScreen } from "./support/checks";
import { allowNetworkErrors } from "./support/complaints";
import { test } from "./support/fixtures";
import { chooseFromMenu, pressControl, readPosition } from "./support/player";
import { expectPlaying, playFilm, readVideo, waitForScan } from "./support/steps";
import { addEpisodeWithChapters } from "./support/videos";

const SHOW = "Salt Marsh";

test("episodes follow each other, past their intros and credits", async ({ page, collection }) => {
  for (const name of ["S01E01 - Ebb", "S01E02 - Flood", "S01E03 - Slack"]) {
    addEpisodeWithChapters(collection, `shows/${SHOW}/Season 01/${name}.mkv`);
  }
  await collection.open(page, ["shows"]);
  await waitForScan(page, SHOW);
  const files = "{ shows { content { episodes { mediaFile { hasPreviews } } } } }";
  await expect.poll(async () => JSON.stringify(await askApi(page, files))).not.toContain("false");
  await page.getByRole("link", { name: SHOW }).first().click();
  await page.getByRole("link", { name: "Ebb" }).click();
  const video = page.locator("video");
  const episode = (code: string) => page.getByRole("main").locator("header").getByText(code);

  await test.step("the seek bar previews, and the intro can be skipped", async () => {
    await expect(page.getByRole("button", { name: "Skip intro" })).toBeVisible();
    await page.keyboard.press("k");
    await page.getByRole("slider", { name: "Position" }).hover();
    await expect(page.locator(".seek-preview img")).not.toHaveJSProperty("naturalWidth", 0);
    await expect(page.locator(".seek-preview img")).not.toHaveCSS("object-position", "0px 0px");
    await checkScreen(page, "player-intro");
    await page.getByRole("button", { name: "Skip intro" }).click();
    expect(await readPosition(page)).toBeCloseTo(20, 0);
  });

  await test.step("keys are listed, and work the speed and the screen", async () => {
    await page.keyboard.press("?");
    await expect(page.getByRole("region", { name: "Keys" })).toContainText("Full screen");
    await checkScreen(page, "player-keys");
    await page.keyboard.press("Escape");
    await chooseFromMenu(page, "Speed", "1.5×");
    await page.keyboard.press("<");
    await expect(video).toHaveJSProperty("playbackRate", 1.25);
    for (const [key, element] of [
      ["f", "fullscreenElement"],
      ["i", "pictureInPictureElement"],
    ] as const) {
      for (const isOn of [true, false]) {
        await page.keyboard.press(key);
        await expect.poll(() => page.evaluate((name) => !!document[name], element)).toBe(isOn);
      }
    }
  });

  await test.step("the credits offer the next episode", async () => {
    await page.keyboard.press("7");
    await expect(page.getByRole("region", { name: "Up next" })).toContainText("Flood");
    await checkScreen(page, "player-next");
    await page.getByRole("button", { name: "Play now" }).click();
    await expect(episode("S1 E2")).toBeVisible();
    await expect(video).toHaveJSProperty("playbackRate", 1.25);
    const shown = await page.evaluate(() => navigator.mediaSession.metadata?.artist);
    expect(shown).toContain("Flood");
    await pressControl(page, "Previous episode");
    await expect(episode("S1 E1")).toBeVisible();
    await page.keyboard.press("n");
    await expect(episode("S1 E2")).toBeVisible();
  });

  await test.step("a reload stays with it, and skips by itself once the user wants that", async () => {
    await askApi(
      page,
      `mutation { updateUserSettings(input: { preferredAudioLanguages: [], autoSkipIntro: true,
        preferredSubtitleLanguages: [], directPlay: true, transcode: true }) { autoSkipIntro } }`,
    );
    await page.reload();
    await expect(episode("S1 E2")).toBeVisible();
    await expect.poll(() => readPosition(page)).toBeGreaterThanOrEqual(20);
    await page.keyboard.press("7");
    await expect(episode("S1 E3")).toBeVisible();
    await page.getByRole("link", { name: "Back" }).press("Enter");
    await expect(page.getByRole("link", { name: "Flood" }).getByLabel("Watched")).toBeVisible();
  });

  await test.step("an existing queue opens at a given place", async () => {
    const { createPlayQueue: queue } = await askApi<{ createPlayQueue: { id: string } }>(
      page,
      `mutation { createPlayQueue(input: { sourceType: FILTER, filterKind: EPISODE,
        filter: { match: ALL, conditions: [] } }) { id } }`,
    );
    await page.goto(new URL(`/watch/queue/${queue.id}?at=24000`, page.url()).href);
    await expect(page.getByRole("heading", { name: SHOW })).toBeVisible();
    expect(await readPosition(page)).toBeGreaterThanOrEqual(24);
    await expect(page.getByRole("button", { name: "Next episode" })).toBeEnabled();
  });
});

test("a film outlasts a lost connection, and shows a refusal", async ({ page, collection }) => {
  allowNetworkErrors(page);
  collection.addVideo("movies/Causeway (2007).ts", 60);
  await collection.open(page, ["movies"]);
  await waitForScan(page, "Causeway");
  // All but the first 20 seconds, so that the player cannot have them before the connection goes.
  const laterSegments = /seg_video_\w+_000[1-9]\d/;
  const cutOff = (route: Route) => route.abort("connectionrefused");
  await page.route(laterSegments, cutOff);
  await page.route("**/api/time", cutOff);
  await playFilm(page, "Causeway");
  await expect.poll(async () => (await readVideo(page)).seconds).toBeGreaterThan(0);

  await test.step("it carries on by itself at the same place", async () => {
    const asksForServer = page.waitForEvent("requestfailed", (sent) =>
      sent.url().endsWith("/time"),
    );
    await page.keyboard.press("5");
    await asksForServer;
    await page.unrouteAll();
    await expect.poll(() => readPosition(page)).toBeGreaterThan(30.5);
    expect(await readPosition(page)).toBeLessThan(45);
    await expectPlaying(page);
  });

  await test.step("a refusal is shown in the server's words", async () => {
    const detail = "No node that transcodes is running.";
    await page.route("**/master.m3u8*", (route) =>
      route.fulfill({ status: 503, json: { detail } }),
    );
    await page.reload();
    await expect(page.getByRole("alert")).toContainText(detail);
    await checkScreen(page, "player-refusal");
    await page.unrouteAll();
    await page.getByRole("button", { name: "Try again" }).click();
    await expect.poll(async () => (await readVideo(page)).frames).toBeGreaterThan(0);
  });
});
