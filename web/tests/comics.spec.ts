import { expect, type Page } from "@playwright/test";
import { cbz } from "../demo/books.js";
import { findBook, openAtPlace, picture } from "./support/books";
import { checkScreen } from "./support/checks";
import { test } from "./support/fixtures";
import { pdf } from "./support/pdf";

const leaf = (page: Page, number: number) => page.getByRole("img", { name: `Page ${number}` });

async function choose(page: Page, option: string) {
  await page.getByRole("button", { name: "Page settings" }).click();
  await page.getByLabel(option).check();
  await page.keyboard.press("Escape");
}

async function swipe(page: Page, from: number, to: number) {
  await page.mouse.move(from, 300);
  await page.mouse.down();
  await page.mouse.move(to, 300);
  await page.mouse.up();
}

test("a series is read from a comic on into a PDF", async ({ page, collection }) => {
  collection.addText("comics/Moth Patrol/Moth Patrol v01.cbz", cbz(Array(6).fill(picture())));
  const lines = ["First leaf", "Second leaf", "Third leaf"];
  collection.addText("comics/Moth Patrol/Moth Patrol v02.pdf", pdf(lines, 1_000_000));
  await collection.open(page, ["comics"]);
  const id = await findBook(page, "1", 2);
  const link = (name: string | RegExp) => page.getByRole("link", { name });
  const position = page.locator("output");

  await test.step("the series starts at its first volume", async () => {
    await page.goto(new URL(`/books/${id}`, page.url()).href);
    await link(/^Moth Patrol$/).click();
    await link("Start · Volume 1").click();
    await expect(leaf(page, 1)).toHaveJSProperty("naturalWidth", 200);
    await expect(page.getByAltText("Page 2")).toHaveJSProperty("naturalWidth", 200);
    await expect(leaf(page, 2)).toBeHidden();
  });

  await test.step("keys, taps, swipes and the slider turn pages", async () => {
    await page.keyboard.press("ArrowRight");
    await expect(position).toHaveText("2 of 6");
    await page.mouse.click(1200, 300);
    await expect(position).toHaveText("3 of 6");
    await swipe(page, 500, 800);
    await expect(position).toHaveText("2 of 6");
    await page.getByRole("slider").fill("3");
    await expect(leaf(page, 4)).toBeVisible();
  });

  await test.step("double pages run from right to left", async () => {
    await choose(page, "Double page");
    await choose(page, "Right to left");
    await expect(position).toHaveText("4–5 of 6");
    const left = async (number: number) => (await leaf(page, number).boundingBox())?.x ?? NaN;
    expect(await left(5)).toBeLessThan(await left(4));
    await page.keyboard.press("ArrowRight");
    await expect(position).toHaveText("2–3 of 6");
    await checkScreen(page, "comic");
  });

  await test.step("the series keeps the place and the direction", async () => {
    await link("Close the book").click();
    await expect(page.getByText("50% read")).toBeVisible();
    await link(/^Moth Patrol$/).click();
    await expect(page.getByLabel("Reading direction")).toHaveValue("RTL");
    await checkScreen(page, "series");
    await page.getByLabel("Reading direction").selectOption("");
    await link("Continue · Volume 1").click();
    await expect(position).toHaveText("2–3 of 6");
    await expect(page.getByRole("slider")).toHaveAttribute("dir", "ltr");
  });

  await test.step("a place in another app's form opens by its progress", async () => {
    await openAtPlace(page, id, "ister-comic:v1;", 0.7);
    await expect(position).toHaveText("4–5 of 6");
  });

  await test.step("the last page leads to the PDF, which is fetched by ranges", async () => {
    await page.keyboard.press("ArrowRight");
    const range = page.waitForResponse((response) => response.status() === 206);
    await link(/^Next: /).click();
    expect((await range).url()).toMatch(/\/file$/);
    await expect(position).toHaveText("1 of 3");
    await page.keyboard.press("PageDown");
    await expect(page.getByText("Third leaf")).toBeVisible();
    const corner = await leaf(page, 3).evaluate((canvas: HTMLCanvasElement) => [
      ...(canvas.getContext("2d")?.getImageData(9, 9, 1, 1).data ?? []),
    ]);
    expect(corner).toEqual([0, 0, 255, 255]);
    await checkScreen(page, "pdf");
  });

  await test.step("a finished book is read again, or marked as unread", async () => {
    await link("Finish").click();
    await link("Read again").click();
    await expect(position).toHaveText("1 of 3");
    await link("Close the book").click();
    await page.getByRole("button", { name: "More" }).click();
    await page.getByRole("button", { name: "Mark as unread" }).click();
    await expect(link(/^Read$/)).toBeVisible();
    await link(/^Moth Patrol$/).click();
    await expect(page.getByText("2 volumes · 1 read")).toBeVisible();
    await page.getByRole("button", { name: "More" }).click();
    await page.getByRole("button", { name: "Mark as read" }).click();
    await expect(page.getByText("2 volumes · 2 read")).toBeVisible();
  });
});
