import { linkSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect } from "@playwright/test";
import { askApi } from "./support/checks";
import { test } from "./support/fixtures";

const FILMS = 400;
const reel = (number: number) => `Reel ${String(number).padStart(3, "0")}`;

test("a long grid fills during a scan, stays small, and is found again by Back", async ({
  page,
  collection,
}) => {
  const first = collection.addVideo(`movies/${reel(1)} (2000).mp4`, 1);
  await collection.open(page, ["movies"]);
  await page.getByRole("navigation", { name: "Libraries" }).getByText("Movies").click();
  const cells = page.locator(".poster-grid > li");
  const card = (number: number) => page.getByRole("link", { name: reel(number) });
  const scrolled = () => page.evaluate(() => Math.round(scrollY));

  await test.step("it fills without a reload", async () => {
    await expect(card(1).locator("img")).toBeVisible();
    // Making a still of each film would take longer than all the rest.
    const { actors } = await askApi<{
      actors: { name: string; supervisors: { actors: { id: string }[] }[] }[];
    }>(page, "{ actors { name supervisors { actors { id } } } }");
    for (const { name, supervisors } of actors) {
      for (const { id } of supervisors.flatMap((supervisor) => supervisor.actors)) {
        if (id.includes("MediaFileFound"))
          await askApi(page, `mutation { pauseActor(node: "${name}", actor: "${id}") }`);
      }
    }
    for (let number = 2; number <= FILMS; number++) {
      linkSync(first, join(dirname(first), `${reel(number)} (2000).mp4`));
    }
    await askApi(page, "mutation { scanLibrary }");
    await expect(page.getByText(`${FILMS} films`)).toBeVisible();
    await expect(card(2)).toBeVisible();
  });

  await test.step("a jump to the end skips the pages between", async () => {
    const pagesRead: number[] = [];
    page.on("request", (request) => {
      if (request.postData()?.includes("query MovieTiles"))
        pagesRead.push(request.postDataJSON().variables.page);
    });
    await page.evaluate(() => scrollTo(0, document.documentElement.scrollHeight));
    await expect(card(FILMS)).toBeInViewport();
    await expect(card(1)).toHaveCount(0);
    expect(await cells.count()).toBeLessThan(80);
    expect(pagesRead).toContain(7);
    expect(pagesRead).not.toContain(4);
  });

  await test.step("Back and a reload return to the same place", async () => {
    await card(FILMS - 14).scrollIntoViewIfNeeded();
    await page.evaluate(() => new Promise(requestAnimationFrame));
    await card(FILMS - 14).focus();
    const place = await scrolled();
    await page.keyboard.press("Enter");
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(reel(FILMS - 14));
    expect(await scrolled()).toBe(0);
    for (const comeBack of [() => page.goBack(), () => page.reload()]) {
      await comeBack();
      await expect(card(FILMS - 14)).toBeInViewport();
      await expect.poll(scrolled).toBe(place);
    }
  });
});
