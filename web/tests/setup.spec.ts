import { expect, type Page } from "@playwright/test";
import { checkScreen } from "./support/checks";
import { test } from "./support/fixtures";
import { titles } from "./support/media";
import { admin } from "./support/Server";
import { expectPlaying, fillCredentials, playFilm, readVideo, waitForScan } from "./support/steps";

async function addFolder(page: Page, kind: string, parent: string, name: string) {
  await page.getByRole("button", { name: "Add a folder" }).click();
  const dialog = page.getByRole("dialog");
  const path = dialog.getByLabel("Folder on the server");
  await dialog.getByRole("radio", { name: kind }).check();
  await path.fill(parent);
  await path.press("Enter");
  await dialog.getByRole("button", { name, exact: true }).click();
  await expect(path).toHaveValue(`${parent}/${name}`);
  await dialog.getByRole("button", { name: "Add this folder" }).click();
  await expect(dialog).toBeHidden();
}

test("the printed set-up link leads to films that play", async ({ page, server, media }) => {
  await server.start();
  await page.goto(await server.nextPrintedLink());
  await fillCredentials(page, admin);
  await checkScreen(page, "setup-admin");
  await page.getByRole("button", { name: "Create account" }).click();
  await addFolder(page, "Films", media, "films");
  await addFolder(page, "Shows", media, "shows");
  await checkScreen(page, "setup-folders");
  await page.getByRole("link", { name: "Start watching" }).click();
  await waitForScan(page);

  await test.step("an H.264 MP4 plays as it is", async () => {
    await playFilm(page, titles.h264Film);
    await expectPlaying(page);
    expect((await readVideo(page)).source).toContain("/download");
  });

  await page.getByRole("link", { name: "Back" }).click();
  await page.getByRole("link", { name: "Movies", exact: true }).click();

  await test.step("an HEVC and AC-3 MKV plays as a stream", async () => {
    await playFilm(page, titles.hevcFilm);
    await expectPlaying(page);
    expect((await readVideo(page)).source).toMatch(/^blob:/);
  });
});
