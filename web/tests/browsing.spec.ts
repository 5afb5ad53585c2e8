import { readFileSync, writeFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { zipSync } from "fflate";
import type { Collection } from "./support/Collection";
import { askApi, checkScreen } from "./support/checks";
import { test } from "./support/fixtures";
import { waitForScan } from "./support/steps";

const MARKUP = "<img src=x onerror=alert(1)>";
const nfo = (genre: string) =>
  `<movie><genre>${genre}</genre><actor><name>Ann Lee</name><role>&lt;b&gt;Pilot</role></actor></movie>`;

function fill(collection: Collection) {
  collection.addGenerated(
    "movies/Salt (2006)/Salt (2006).mp4",
    "testsrc2=size=64x36:rate=1:duration=600",
    "-pix_fmt",
    "yuv420p",
    "-preset",
    "ultrafast",
  );
  const poster = collection.addGenerated(
    "movies/Salt (2006)/poster.jpg",
    "testsrc2=size=200x300",
    "-frames:v",
    "1",
  );
  collection.addText("movies/Salt (2006)/movie.nfo", nfo("Drama"));
  collection.addGenerated(
    "movies/Amber (2010)/Amber (2010).mp4",
    "testsrc2=size=64x36:rate=1:duration=50",
    "-pix_fmt",
    "yuv420p",
  );
  collection.addText("movies/Amber (2010)/movie.nfo", nfo("Comedy"));
  collection.addVideo(`movies/Zinc ${MARKUP} (1999).mp4`, 1);
  collection.addVideo("shows/Quay/Season 01/S01E01 - Ebb.mp4", 2);
  collection.addVideo("shows/Quay/Season 01/S01E02 - Salt Marsh.mp4", 3);
  collection.addGenerated("music/The Salters/Salt Songs/01 Salt Air.mp3", "sine=r=8000:d=60");
  collection.addGenerated(
    "books/Jo Marsh/Sea Saga/Book 1 - Salt Tales/01 - Night.mp3",
    "sine=r=8000:d=300",
  );
  writeFileSync(
    collection.addText("comics/Moth Patrol/Moth Patrol v01.cbz", ""),
    zipSync({ "1.jpg": readFileSync(poster), "2.jpg": readFileSync(poster) }),
  );
}

const link = (page: Page, name: string) => page.getByRole("link", { name });
const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const region = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
const names = (page: Page) => page.locator(".poster-grid strong");
const openTab = (page: Page, name: string, of = "Libraries") =>
  page.getByRole("navigation", { name: of }).getByRole("link", { name }).click();

async function playedUntil(page: Page, mediaId: string | undefined, seconds: number) {
  const play = `playId: "${crypto.randomUUID()}", playedAt: "${new Date().toISOString()}"`;
  await askApi(
    page,
    `mutation { reportProgress(mediaId: "${mediaId}", positionInMilliseconds: ${seconds * 1000}, ${play}) }`,
  );
}

test.beforeEach(async ({ page, collection }) => {
  fill(collection);
  await collection.open(page, ["movies", "shows", "music", "books", "comics"]);
  await waitForScan(page, "Quay");
});

test("libraries are listed, sorted, filtered, played and searched", async ({ page }) => {
  await test.step("every kind has its lists", async () => {
    for (const [library, lists] of Object.entries({
      Shows: { Shows: ["Quay"], Episodes: ["Ebb", "Salt Marsh"] },
      Books: { Books: ["Salt Tales"], Series: ["Sea Saga"], Authors: ["Jo Marsh"] },
      Comics: { Series: ["Moth Patrol"], Comics: [/1/] },
      Music: { Albums: ["Salt Songs"], Artists: ["The Salters"], Tracks: ["Salt Air"] },
    })) {
      await openTab(page, library);
      for (const [list, expected] of Object.entries(lists)) {
        await openTab(page, list, "Lists");
        await expect(names(page)).toHaveText(expected);
      }
    }
    await checkScreen(page, "library-music");
    await openTab(page, "Albums", "Lists");
    await button(page, "Shuffle").click();
    await expect(page.getByRole("region", { name: "Audio player" })).toContainText("Salt Air");
  });

  await test.step("the sorting is remembered", async () => {
    await openTab(page, "Movies");
    await expect(names(page)).toHaveText(["Amber", "Salt", `Zinc ${MARKUP}`]);
    await expect(link(page, "Salt").locator("canvas")).toBeAttached();
    await page.getByLabel("Sort by").selectOption("Oldest release");
    await openTab(page, "Movies");
    await expect(page).not.toHaveURL(/sort=/);
    await expect(names(page)).toHaveText([/Zinc/, "Salt", "Amber"]);
  });

  await test.step("a filter is held in the address", async () => {
    await button(page, "Filter").click();
    await page.getByLabel("Field").selectOption("Year");
    await page.getByLabel("Comparison").selectOption("is over");
    await page.getByLabel("Value").fill("2000");
    await button(page, "Add group").click();
    await page.getByLabel("Value").last().fill("comedy");
    await checkScreen(page, "filter");
    await button(page, "Apply").click();
    await expect(names(page)).toHaveText(["Amber"]);
    await page.reload();
    await expect(names(page)).toHaveText(["Amber"]);
  });

  await test.step("a view is saved, played, changed and deleted", async () => {
    await button(page, "Save view").click();
    await page.getByLabel("Name").fill(MARKUP);
    await button(page, "Save").click();
    await link(page, "Clear filter").click();
    await expect(names(page)).toHaveCount(3);
    await openTab(page, MARKUP, "Saved views");
    await expect(names(page)).toHaveText(["Amber"]);
    await checkScreen(page, "library-view");

    await button(page, "Play all").click();
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("Amber");
    await page.goBack();

    await button(page, "Filter (2)").click();
    await page.getByLabel("Value").last().fill("western");
    await button(page, "Apply").click();
    await button(page, "Save view").click();
    await button(page, "Save").click();
    await link(page, "Clear filter").click();
    await expect(link(page, MARKUP).first()).toHaveAttribute("href", /western/);
    await openTab(page, MARKUP, "Saved views");
    await expect(page.getByRole("heading", { name: "No films match" })).toBeVisible();
    await button(page, `Delete ${MARKUP}`).click();
    await button(page, "Delete").click();
    await expect(page.getByRole("navigation", { name: "Saved views" })).toBeHidden();
  });

  await test.step("a mangled address shows the whole library", async () => {
    await page.goto(
      `${page.url().split("?")[0]}?list=x&sort=y&filter={"match":"ALL","groups":[7]}`,
    );
    await expect(names(page)).toHaveCount(3);
  });

  await test.step("search finds every kind as it is typed", async () => {
    await page.keyboard.press("/");
    await expect(page.getByRole("searchbox")).toBeFocused();
    await page.keyboard.type("salt");
    await expect(page).toHaveURL(/search\?q=salt$/);
    for (const [kind, name] of Object.entries({
      Films: "Salt",
      Episodes: "Salt Marsh",
      People: "The Salters",
      Albums: "Salt Songs",
      Tracks: "Salt Air",
      Books: "Salt Tales",
    })) {
      await expect(region(page, kind).getByRole("link", { name })).toBeVisible();
    }
    await checkScreen(page, "search");
    await page.getByRole("searchbox").fill("<b>xyzzy & 100%");
    await expect(page.getByText("Nothing found for “<b>xyzzy & 100%”")).toBeVisible();
    await page.getByRole("searchbox").fill("quay");
    await region(page, "Shows").getByRole("link", { name: "Quay" }).click();
    await page.goBack();
    await expect(page.getByRole("searchbox")).toHaveValue("quay");
  });
});

test("what is rated, listed, marked and begun shows on the home page", async ({ page }) => {
  const resume = (name: string) => page.getByRole("button", { name: `Resume ${name}` });

  await test.step("a film is rated, listed and downloaded", async () => {
    await link(page, "Salt 2006").click();
    await button(page, "Rate Salt").click();
    await button(page, "8 of 10").click();
    await expect(button(page, "Rate Salt, now 8 of 10")).toBeVisible();
    await button(page, "Add to watchlist").click();
    await expect(button(page, "Remove from watchlist")).toBeVisible();
    const download = page.waitForEvent("download");
    await link(page, "Download").click();
    expect(await (await download).failure()).toBeNull();
    expect((await download).suggestedFilename()).toBe("Salt (2006).mp4");
  });

  await test.step("a place that a mark has replaced is restored", async () => {
    await playedUntil(page, page.url().split("/").at(-1), 240);
    await button(page, "Mark as watched").click();
    await expect(button(page, "Mark as unwatched")).toBeVisible();
    await button(page, "More").click();
    await button(page, "Earlier places").click();
    await page.getByRole("listitem").filter({ hasText: "4:00" }).getByRole("button").click();
    await expect(link(page, "Resume from 4:00")).toBeVisible();
    await checkScreen(page, "film");
  });

  await test.step("the cast leads to a person's works", async () => {
    await link(page, "Ann Lee").click();
    await expect(names(page)).toHaveText(["Amber", "Salt"]);
    await expect(link(page, "Salt")).toContainText("<b>Pilot");
    await checkScreen(page, "person");
  });

  await test.step("ranked lists hold what was rated", async () => {
    await openTab(page, "Movies");
    await page.getByLabel("Sort by").selectOption("Highest rated");
    await expect(names(page)).toHaveText(["Salt"]);
  });

  await test.step("a show, a season and an episode are marked", async () => {
    await openTab(page, "Shows");
    await link(page, "Quay").click();
    const marks = page.getByRole("img", { name: "Watched" });
    await button(page, "Mark as watched").click();
    await expect(marks).toHaveCount(2);
    await button(page, "Mark Season 1 as unwatched").click();
    await expect(marks).toHaveCount(0);
    await button(page, "Mark Ebb as watched").click();
    await expect(marks).toHaveCount(1);
    await checkScreen(page, "show");
  });

  await test.step("home continues each kind, and hides", async () => {
    type Book = { id: string; chapters: { id: string }[] | null };
    const { books } = await askApi<{ books: { content: Book[] } }>(
      page,
      "{ books { content { id chapters { id } } } }",
    );
    for (const { id, chapters } of books.content) {
      if (chapters?.length) await playedUntil(page, chapters[0]?.id, 100);
      else
        await askApi(
          page,
          `mutation { updateReadingProgress(bookId: "${id}", location: "1", progress: 0.5) { id } }`,
        );
    }
    await openTab(page, "Home");
    await expect(resume("Quay")).toContainText("S1 E2");
    await expect(resume("Salt Tales")).toContainText("33%");
    await expect(region(page, "Continue watching")).toContainText("50%");
    await expect(resume("Salt,")).toContainText("6 min left");
    await checkScreen(page, "home");

    await button(page, "More for Quay").click();
    await button(page, "Hide").click();
    await expect(resume("Quay")).toBeHidden();

    await region(page, "Watchlist").getByRole("link", { name: "See all" }).click();
    await expect(names(page)).toHaveText(["Salt"]);
    await checkScreen(page, "watchlist");
    await page.goBack();

    await resume("Salt Tales").click();
    await expect
      .poll(() =>
        page
          .getByRole("region", { name: "Audio player" })
          .getByLabel("Position")
          .inputValue()
          .then(Number),
      )
      .toBeGreaterThanOrEqual(99);
    await resume("Moth Patrol").click();
    await expect(page).toHaveURL(/\/read\//);
    await page.goBack();
    await resume("Salt,").click();
    await expect
      .poll(() => page.locator("video").evaluate((video: HTMLVideoElement) => video.currentTime))
      .toBeGreaterThanOrEqual(239);
  });
});
