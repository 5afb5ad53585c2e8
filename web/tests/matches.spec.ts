import { expect } from "@playwright/test";
import { handledBy, manage } from "./support/admin";
import { checkScreen } from "./support/checks";
import { test } from "./support/fixtures";
import { TMDB_KEY, Tmdb } from "./support/Tmdb";

const MARKUP = "<img src=x onerror=alert(1)>";

const films = [
  { id: 1, title: "Fern", release_date: "1990-05-04", overview: `The original. ${MARKUP}` },
  { id: 2, title: "Fern", release_date: "2015-05-04", overview: "The remake." },
  { id: 3, title: "Bracken", release_date: "2020-05-04", overview: "The sequel." },
];

test("an admin sets a key, fixes a match and edits", async ({ page, server, collection }) => {
  collection.addVideo("movies/Fern.mp4", 1);
  server.askServicesAt(await new Tmdb(films).start());
  await collection.open(page, ["movies"]);
  const dialog = page.getByRole("dialog");
  const heading = page.getByRole("heading", { level: 1 });
  const main = page.getByRole("main");
  const tmdb = page.getByRole("article", { name: "TMDB" });

  async function pickFromMenu(name: string) {
    await page.getByRole("button", { name: "More", exact: true }).click();
    await page.getByRole("button", { name, exact: true }).click();
  }

  await test.step("a key is refused, and another is taken", async () => {
    await manage(page, "Providers");
    await tmdb.getByLabel("API key").fill("not a key");
    await page.keyboard.press("Enter");
    await expect(tmdb.getByRole("alert")).toContainText("not an API key");
    await tmdb.getByLabel("API key").fill(TMDB_KEY);
    await page.keyboard.press("Enter");
    await expect(tmdb).toContainText("Key is set");
    await expect(tmdb.getByLabel("API key")).toBeEmpty();
    await checkScreen(page, "admin-providers");
  });

  await test.step("a doubtful match is decided", async () => {
    await manage(page, "Matches");
    const fix = page.getByRole("button", { name: "Fix match" });
    await expect(fix).toBeVisible();
    await checkScreen(page, "admin-matches");
    await fix.click();
    await expect(dialog.getByRole("listitem")).toHaveCount(2);
    await expect(dialog).toContainText(MARKUP);
    await checkScreen(page, "admin-fix-match");
    await dialog.getByRole("button", { name: "The remake" }).click();
    await expect(page.getByText("Nothing to decide")).toBeVisible();
  });

  await test.step("the film's page finds another match under another title", async () => {
    await page.getByRole("link", { name: "Movies", exact: true }).click();
    await page.getByRole("link", { name: "Fern" }).first().click();
    await expect(main).toContainText("The remake.");
    await pickFromMenu("Fix match");
    await expect(dialog.getByRole("button", { name: "The remake" })).toContainText("Current");
    await dialog.getByLabel("Title").fill("Bracken");
    await page.keyboard.press("Enter");
    await dialog.getByRole("button", { name: "The sequel" }).click();
    await expect(main).toContainText("The sequel.");
  });

  await test.step("an edit outlasts an analysis, until it is taken back", async () => {
    await pickFromMenu("Edit");
    await expect(dialog.getByLabel("Description")).toHaveValue("The sequel.");
    await dialog.getByLabel("Title").fill(MARKUP);
    await dialog.getByLabel("Genres").fill("Drama,  Gardening,");
    await checkScreen(page, "admin-edit");
    await dialog.getByRole("button", { name: "Save" }).click();
    await expect(heading).toHaveText(MARKUP);

    const before = await handledBy(page, "MediaFileFound");
    await pickFromMenu("Analyse again");
    await dialog.getByRole("button", { name: "Analyse", exact: true }).click();
    await expect.poll(() => handledBy(page, "MediaFileFound")).toBeGreaterThan(before);

    await pickFromMenu("Edit");
    await expect(dialog.getByLabel("Title")).toHaveValue(MARKUP);
    await expect(dialog.getByLabel("Genres")).toHaveValue("Drama, Gardening");
    await dialog.getByRole("button", { name: "Take back all edits" }).click();
    await expect(heading).toHaveText("Bracken");
  });

  await test.step("the key is removed", async () => {
    await manage(page, "Providers");
    await tmdb.getByRole("button", { name: "Remove key" }).click();
    await expect(tmdb).toContainText("No key");
  });
});
