import { expect } from "@playwright/test";
import { test } from "./support/fixtures";
import { titles } from "./support/media";
import { expectPlaying, playFilm, readVideo } from "./support/steps";

test("a show's page plays an episode, and the next one follows", async ({ home: page }) => {
  await page.getByRole("link", { name: titles.show }).click();
  await page.getByRole("link", { name: "Arrival" }).click();
  await expect(page.getByText("S1 E1")).toBeVisible();
  await expectPlaying(page);

  // A digit seeks to that many tenths of the way.
  await page.keyboard.press("9");
  await expect(page.locator("header").getByText("S1 E2")).toBeVisible();
  await expectPlaying(page);

  await page.getByRole("link", { name: "Back" }).press("Enter");
  await expect(page.getByRole("link", { name: "Arrival" }).getByLabel("Watched")).toBeVisible();
});

for (const [delivery, title, resumeAt] of [
  ["an original file", titles.h264Film, 36],
  ["a transcoded stream", titles.hevcFilm, 24],
] as const) {
  test(`${delivery} resumes after a reload`, async ({ home: page }) => {
    await playFilm(page, title);
    await expectPlaying(page);
    const saved = page.waitForResponse(
      (response) => response.request().postDataJSON()?.variables?.positionMs >= resumeAt * 1000,
    );
    // The server keeps no place in the first half of so short a film.
    await page.keyboard.press("6");
    await saved;

    await page.reload();
    // The first place the clock shows, so that playing up to it from the start cannot pass.
    await expect.poll(async () => (await readVideo(page)).seconds).toBeGreaterThan(0);
    expect((await readVideo(page)).seconds).toBeGreaterThan(resumeAt - 1);
    await expectPlaying(page);

    await page.getByRole("link", { name: "Back" }).press("Enter");
    await expect(page.getByRole("link", { name: "Resume from" })).toBeVisible();
  });
}
