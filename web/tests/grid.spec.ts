import { expect } from "@playwright/test";
import { askApi } from "./support/checks";
import { test } from "./support/fixtures";

const ALBUMS = 400;
const reel = (number: number) => `Reel ${String(number).padStart(3, "0")}`;
// Albums rather than films, of which the server would draw a still each.
const trackOf = (number: number) => `music/The Lanterns/${reel(number)}/01 Kites.mp3`;

test("a long grid fills during a scan, stays small, and is found again by Back", async ({
  page,
  collection,
}) => {
  const first = collection.addGenerated(trackOf(1), "sine=r=8000:d=1");
  await collection.open(page, ["music"]);
  await page.getByRole("navigation", { name: "Libraries" }).getByText("Music").click();
  const cells = page.locator(".poster-grid > li");
  const card = (number: number) => page.getByRole("link", { name: reel(number) });
  const scrolled = () => page.evaluate(() => Math.round(scrollY));

  await test.step("it fills without a reload", async () => {
    await expect(card(1)).toBeVisible();
    for (let number = 2; number <= ALBUMS; number++) collection.addLink(trackOf(number), first);
    await askApi(page, "mutation { scanLibrary }");
    await expect(page.getByText(`${ALBUMS} albums`)).toBeVisible();
    await expect(card(2)).toBeVisible();
  });

  await test.step("a jump to the end skips the pages between", async () => {
    const pagesRead: number[] = [];
    page.on("request", (request) => {
      if (request.postData()?.includes("query AlbumTiles"))
        pagesRead.push(request.postDataJSON().variables.page);
    });
    await page.evaluate(() => scrollTo(0, document.documentElement.scrollHeight));
    await expect(card(ALBUMS)).toBeInViewport();
    await expect(card(1)).toHaveCount(0);
    expect(await cells.count()).toBeLessThan(80);
    expect(pagesRead).toContain(7);
    expect(pagesRead).not.toContain(4);
  });

  await test.step("Back and a reload return to the same place", async () => {
    await card(ALBUMS - 14).scrollIntoViewIfNeeded();
    await page.evaluate(() => new Promise(requestAnimationFrame));
    await card(ALBUMS - 14).focus();
    const place = await scrolled();
    await page.keyboard.press("Enter");
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(reel(ALBUMS - 14));
    expect(await scrolled()).toBe(0);
    for (const comeBack of [() => page.goBack(), () => page.reload()]) {
      await comeBack();
      await expect(card(ALBUMS - 14)).toBeInViewport();
      await expect.poll(scrolled).toBe(place);
    }
  });
});
