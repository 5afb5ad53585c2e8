import { rmSync } from "node:fs";
import { expect } from "@playwright/test";
import { test } from "./support/fixtures";
import { waitForScan } from "./support/steps";

test("an admin looks after libraries of any kind", async ({ page, collection }) => {
  collection.addVideo("movies/Kept (2007).mp4", 1);
  const vanishing = collection.addVideo("movies/Lost (2008).mp4", 2);
  await collection.open(page, ["movies", "music"]);
  await waitForScan(page, "Lost");
  // A still that is being drawn when its file vanishes would be a failed request.
  const still = page.getByRole("link", { name: "Lost" }).locator("img");
  await expect(still).not.toHaveJSProperty("naturalWidth", 0);
  const library = page.getByRole("article", { name: "Movies" });

  await test.step("a kind without pages says so", async () => {
    await page.getByRole("link", { name: "Music" }).click();
    await expect(page.getByText("cannot show this kind of library yet")).toBeVisible();
  });

  await test.step("a vanished file is purged only after a warning", async () => {
    await page.getByRole("link", { name: "Manage server" }).click();
    await expect(library).toContainText("0 missing files");
    rmSync(vanishing);
    await page.getByRole("button", { name: "Scan now" }).click();
    const purge = library.getByRole("button", { name: "Purge", exact: true });
    const dialog = page.getByRole("dialog");

    await purge.click();
    await expect(dialog).toContainText("progress on them is deleted for good");
    await dialog.getByRole("button", { name: "Close" }).click();
    await expect(library).toContainText("1 missing file");

    await purge.click();
    await dialog.getByRole("button", { name: "Purge 1 missing file" }).click();
    await expect(library).toContainText("0 missing files");
    await expect(purge).toBeHidden();
  });

  await test.step("a library is analysed again", async () => {
    const answer = page.waitForResponse((response) =>
      `${response.request().postData()}`.includes("AnalyseLibrary"),
    );
    await library.getByRole("button", { name: "Analyse again" }).click();
    expect(await (await answer).json()).toEqual({ data: { analyzeDataForLibrary: true } });
  });
});
