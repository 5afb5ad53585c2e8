import { expect, type Page } from "@playwright/test";
import { titles } from "./media";

interface Credentials {
  name: string;
  password: string;
}

export async function fillCredentials(page: Page, { name, password }: Credentials) {
  await page.getByLabel("Name").fill(name);
  await page.getByLabel("Password").fill(password);
}

export async function signIn(page: Page, credentials: Credentials) {
  await fillCredentials(page, credentials);
  await page.getByRole("button", { name: "Sign in", exact: true }).click();
}

/** Waits on the home page, which must fill itself without a reload. */
export async function waitForScan(page: Page, title = titles.show) {
  await expect(page.getByRole("link", { name: title })).toBeVisible();
  await expect(page.getByText("Scanning")).toBeHidden();
}

/** Goes from a grid of posters to the player. */
export async function playFilm(page: Page, title: string) {
  await page.getByRole("link", { name: title }).click();
  await page.getByRole("link", { name: "Play", exact: true }).first().click();
}

export function readVideo(page: Page) {
  return page.locator("video").evaluate((video: HTMLVideoElement) => ({
    seconds: video.currentTime,
    duration: video.duration,
    source: video.currentSrc,
    frames: video.getVideoPlaybackQuality().totalVideoFrames,
    // Only Chromium counts this, and nothing standard shows that there is sound.
    audioBytes: Number(Reflect.get(video, "webkitAudioDecodedByteCount")),
  }));
}

/** Expects the clock to advance, with both picture and sound decoded. */
export async function expectPlaying(page: Page) {
  await expect.poll(async () => (await readVideo(page)).frames).toBeGreaterThan(0);
  const before = await readVideo(page);
  await expect
    .poll(async () => (await readVideo(page)).seconds, { intervals: [200] })
    .toBeGreaterThan(before.seconds + 1);
  const after = await readVideo(page);
  expect(after.frames).toBeGreaterThan(before.frames);
  expect(after.audioBytes).toBeGreaterThan(0);
}
