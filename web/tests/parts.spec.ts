import { expect } from "@playwright/test";
import { test } from "./support/fixtures";
import { expectPlaying, playFilm, readVideo, waitForScan } from "./support/steps";

const FILM = "Long Crossing";

for (const [delivery, extension, source] of [
  ["original files", "mp4", /\/download$/],
  ["streams", "ts", /^blob:/],
] as const) {
  test(`a split film plays through and resumes, as ${delivery}`, async ({ page, collection }) => {
    collection.addVideo(`movies/${FILM} (2005)/${FILM} (2005) - cd1.${extension}`, 4);
    collection.addVideo(`movies/${FILM} (2005)/${FILM} (2005) - cd2.${extension}`, 26);
    await collection.open(page, ["movies"]);
    await waitForScan(page, FILM);
    await playFilm(page, FILM);
    const timeline = page.getByLabel("Position");
    const position = async () => Number(await timeline.inputValue());
    const fileLength = async () => Math.round((await readVideo(page)).duration);

    await test.step("the second part follows the first on one timeline", async () => {
      await expect.poll(fileLength, { intervals: [100] }).toBe(4);
      await expect(timeline).toHaveAttribute("aria-valuetext", /of 0:30$/);
      await expect.poll(fileLength, { intervals: [100] }).toBe(26);
      await expectPlaying(page);
      expect((await readVideo(page)).source).toMatch(source);
      expect(await position()).toBeGreaterThan(4.5);
    });

    await test.step("a reload resumes within the second part", async () => {
      const saved = page.waitForResponse(
        (response) => response.request().postDataJSON()?.variables?.positionMs >= 18_000,
      );
      // Six tenths of the film is 18 s, which is 14 s into the second part.
      await page.keyboard.press("6");
      await saved;
      await page.reload();
      await expect
        .poll(async () => (await readVideo(page)).seconds, { intervals: [100] })
        .toBeGreaterThan(0);
      const { seconds } = await readVideo(page);
      expect(seconds).toBeGreaterThan(13);
      expect(seconds).toBeLessThan(17.5);
      expect(await fileLength()).toBe(26);
      await expectPlaying(page);
    });
  });
}
