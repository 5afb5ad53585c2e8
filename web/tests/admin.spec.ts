import { execFileSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { expect } from "@playwright/test";
import { handledBy, manage } from "./support/admin";
import { checkScreen } from "./support/checks";
import { test } from "./support/fixtures";
import { fillCredentials, signIn } from "./support/steps";

const MARKUP = "<img src=x onerror=alert(1)>";

/** A film with picture subtitles, in a language that Tesseract has no data for. */
function addUnreadableSubtitles(video: string, cues: string, film: string) {
  const segment = (type: string, length: string) => `5047${"0".repeat(16)}${type}${length}`;
  const emptyScreen = `${segment("16", "000b")}014000b410000080000000${segment("80", "0000")}`;
  writeFileSync(cues, Buffer.from(emptyScreen, "hex"));
  const options = "-map 0 -map 1 -c copy -metadata:s:s:0 language=zul".split(" ");
  execFileSync("ffmpeg", ["-v", "error", "-i", video, "-f", "sup", "-i", cues, ...options, film]);
}

test("an admin looks after libraries and users", async ({ page, otherPage, collection }) => {
  const kept = collection.addVideo("movies/Kept (2007).mp4", 1);
  const vanishing = collection.addVideo("movies/Lost (2008).mp4", 2);
  collection.addText(`movies/${MARKUP}.mkv`, "This is not a video.\n".repeat(50));
  const stray = collection.addText("comics/Rook/Rook 1.xyz", "This is not a comic.");
  await collection.open(page, ["movies"]);
  // The home page is left at once, as a still that is being drawn when its file vanishes would fail.
  await manage(page, "Libraries");
  const library = page.getByRole("article", { name: "Movies" });
  const dialog = page.getByRole("dialog");
  const scan = page.getByRole("region", { name: "Scan", exact: true });

  await test.step("the scan is followed to its end", async () => {
    await expect(scan).toContainText(/Up to date.*[23] files read/);
  });

  await test.step("a folder of comics is picked", async () => {
    await page.getByRole("button", { name: "Add a folder" }).click();
    await dialog.getByRole("radio", { name: "Comics" }).check();
    await dialog.getByLabel("Folder on the server").fill(dirname(dirname(kept)));
    await page.keyboard.press("Enter");
    await dialog.getByRole("button", { name: "comics", exact: true }).click();
    await expect(dialog.getByRole("button", { name: "Rook" })).toBeVisible();
    await checkScreen(page, "admin-folder");
    await dialog.getByRole("button", { name: "Add this folder" }).click();
    await expect(page.getByRole("article", { name: "Comics" })).toContainText(
      dirname(dirname(stray)),
    );
  });

  await test.step("broken and skipped files are listed", async () => {
    await manage(page, "Problems");
    const row = (name: string) => page.getByRole("listitem").filter({ hasText: name });
    await expect(row(MARKUP)).toContainText("Broken");
    await expect(row("Rook 1.xyz")).toContainText("Skipped");
    await checkScreen(page, "admin-problems");
  });

  await test.step("a vanished file is listed, and purged only after a warning", async () => {
    await manage(page, "Libraries");
    await expect(library).toContainText("0 missing files");
    rmSync(vanishing);
    const cues = collection.addText("cues.sup", "");
    addUnreadableSubtitles(kept, cues, `${dirname(kept)}/Abroad (2009).mkv`);
    await page.getByRole("button", { name: "Scan now" }).click();
    await library.getByRole("button", { name: "Missing files" }).click();
    await expect(dialog.getByRole("listitem")).toContainText(["Lost (2008).mp4"]);
    await checkScreen(page, "admin-missing");
    await page.keyboard.press("Escape");

    const purge = library.getByRole("button", { name: "Purge", exact: true });
    await purge.click();
    await expect(dialog).toContainText("progress on them is deleted for good");
    await dialog.getByRole("button", { name: "Close" }).click();
    await expect(library).toContainText("1 missing file");

    await purge.click();
    await dialog.getByRole("button", { name: "Purge 1 missing file" }).click();
    await expect(library).toContainText("0 missing files");
    await expect(purge).toBeHidden();
  });

  await test.step("a library is analysed again, and the search index rebuilt", async () => {
    await library.getByRole("button", { name: "Analyse again" }).click();
    await page.getByRole("button", { name: "Rebuild" }).click();
    await expect(page.getByRole("listitem").filter({ hasText: "Search index" })).toContainText(
      "Started",
    );
    await expect.poll(() => handledBy(page, "SearchReindexRequested")).toBeGreaterThan(0);
    await expect.poll(() => handledBy(page, "AnalyzeData")).toBeGreaterThan(0);
  });

  await test.step("a warning comes up by itself", async () => {
    await expect(page.getByRole("region", { name: "Warnings" })).toContainText("Abroad (2009).mkv");
    await checkScreen(page, "admin-libraries");
  });

  await test.step("a new user is kept out of a library, and out of these pages", async () => {
    const guest = { name: "guest", password: "a long password" };
    await library.getByLabel("Everyone").click();
    await expect(library.getByLabel("Everyone")).not.toBeChecked();
    await manage(page, "Users");
    await page.getByRole("button", { name: "Add a user" }).click();
    await fillCredentials(page, guest);
    await dialog.getByRole("button", { name: "Create user" }).click();
    const row = page.getByRole("listitem").filter({ hasText: guest.name });
    await expect(row).toContainText("Sees Comics");
    await checkScreen(page, "admin-users");

    await otherPage.goto(page.url());
    await signIn(otherPage, guest);
    await expect(otherPage.getByText("Only admins can manage the server")).toBeVisible();
    await expect(otherPage.getByRole("link", { name: "Movies" })).toBeHidden();
    await otherPage.close();

    await manage(page, "Libraries");
    await library.getByLabel(guest.name).click();
    await manage(page, "Users");
    await expect(row).toContainText("Sees every library");
    await row.getByRole("button", { name: "Delete guest" }).click();
    await dialog.getByRole("button", { name: "Delete", exact: true }).click();
    await expect(row).toBeHidden();
  });
});
