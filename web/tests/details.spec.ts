import { expect } from "@playwright/test";
import { test } from "./support/fixtures";
import { expectPlaying, waitForScan } from "./support/steps";

// West of Greenwich, where a date that is read as UTC shows as the day before.
test.use({ locale: "en-GB", timezoneId: "America/Lima" });

const nfo = (root: string, title: string) => `<${root}>
  <title>${title}</title><plot>The tide turns.</plot><genre>Drama</genre>
  <premiered>2006-05-17</premiered><actor><name>Ann Lee</name><role>The pilot</role></actor>
</${root}>`;

test("films and shows have their NFO details, and extras that play", async ({
  page,
  collection,
}) => {
  collection.addVideo("movies/Salt (2006)/Salt (2006).mp4", 1);
  collection.addVideo("movies/Salt (2006)/Behind The Scenes/On Set.mp4", 8);
  collection.addText("movies/Salt (2006)/movie.nfo", nfo("movie", "Salt: A Voyage"));
  collection.addVideo("shows/Quay/Season 01/S01E01.mp4", 2);
  collection.addText("shows/Quay/Season 01/S01E01.nfo", nfo("episodedetails", "Ebb"));
  collection.addVideo("shows/Quay/Trailers/First Look.mp4", 9);
  collection.addText("shows/Quay/tvshow.nfo", nfo("tvshow", "Quay: The Series"));
  await collection.open(page, ["movies", "shows"]);
  await waitForScan(page, "Quay");
  const queueRequests: string[] = [];
  page.on("request", (request) => {
    if (request.postData()?.includes("PlayQueue")) queueRequests.push(request.url());
  });

  for (const [name, title, extra, category] of [
    ["Salt", "Salt: A Voyage", "On Set", "Behind the scenes"],
    ["Quay", "Quay: The Series", "First Look", "Trailer"],
  ] as const) {
    await page.getByRole("link", { name: "Home" }).click();
    await page.getByRole("link", { name }).click();
    await expect(page.locator(".hero")).toContainText(/17 May 2006.*Drama.*The tide turns/);
    await expect(page.getByRole("region", { name: "Cast" })).toContainText(/Ann Lee.*The pilot/);

    const card = page.getByRole("region", { name: "Extras" }).getByRole("link", { name: extra });
    await expect(card).toContainText(category);
    await card.scrollIntoViewIfNeeded();
    await expect(card.locator("img")).toHaveAttribute("data-loaded", "true");
    await card.click();
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(extra);
    await expectPlaying(page);
    await page.getByRole("link", { name: "Back" }).press("Enter");
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(title);
  }
  expect(queueRequests).toEqual([]);

  await page.getByRole("button", { name: "About Ebb" }).click();
  await expect(page.getByRole("dialog")).toContainText(/17 May 2006.*The tide turns.*Ann Lee/);
});
