import { createServer } from "node:http";
import { expect, type Page } from "@playwright/test";
import { epub } from "../demo/books.js";
import { listenOnLoopback } from "./support/app";
import { findBook, openAtPlace, picture, savedLocation } from "./support/books";
import { checkScreen } from "./support/checks";
import { test } from "./support/fixtures";

const FILLER = "The tide went out, and the boats lay on the mud until it came back. ".repeat(5);
const MARK = "top.document.body.dataset.ran = 'yes'";

const paragraphs = (name: string) =>
  Array.from({ length: 60 }, (_, index) => `<p>${name} ${index + 1}. ${FILLER}</p>`).join("");

/** Its first chapter tries to run scripts, and to load from `outside`. */
function tideTables(outside: string) {
  const head = `<link rel="stylesheet" href="../style.css"/><link rel="stylesheet" href="${outside}/a.css"/>
    <script src="../mark.js"/><meta http-equiv="refresh" content="0; url=${outside}/moved"/>`;
  const body = `<script>${MARK}</script>
    <img alt="Chart" width="60" src="../cover.jpg" onload="${MARK}"/>
    <img alt="Outside" src="${outside}/a.jpg" srcset="${outside}/b.jpg 1x" onerror="${MARK}"/>
    <iframe src="${outside}/frame"/>
    <svg xmlns="http://www.w3.org/2000/svg" height="9"><script>${MARK}</script><image href="${outside}/c.jpg"/></svg>
    <p style="font-style: italic; background: url(${outside}/d.jpg)"><a href="javascript:${MARK}">Run</a></p>
    <p><a href="3.xhtml#note">See the note</a></p>`;
  return epub({
    title: "Tide &lt;b&gt;Tables",
    description: "High water and low.",
    cover: picture(),
    chapters: [
      { name: "Ebb", head, body },
      { name: "Flood", body: paragraphs("Flood") },
      { name: "Slack &lt;i&gt;", body: `${paragraphs("Slack")}<p id="note">The note.</p>` },
    ],
    files: {
      "mark.js": MARK,
      "style.css": `@import "colours.css"; @import "${outside}/b.css"; p { background: url("${outside}/e.jpg") }`,
      "colours.css": "h1 { color: rgb(0, 90, 120) }",
    },
  });
}

function pictureBook() {
  const head = '<meta name="viewport" content="width=400, height=600"/>';
  return epub({
    title: "Shells",
    description: "Five plates.",
    cover: picture(),
    metadata: '<meta property="rendition:layout">pre-paginated</meta>',
    chapters: [1, 2, 3, 4, 5].map((n) => ({
      name: `Plate ${n}`,
      head,
      body: '<img src="../cover.jpg"/>',
    })),
  });
}

const openChapter = (page: Page) => page.locator("iframe:visible").contentFrame();
const text = (page: Page, words: string) => openChapter(page).getByText(words);

/** `toBeInViewport` misjudges text that is zoomed in a frame. False while chapters are swapped. */
function isOnPage(page: Page, words: string): Promise<boolean> {
  return page.locator("iframe:visible").evaluateAll(
    (frames: HTMLIFrameElement[], words) =>
      frames.some((frame) =>
        [...(frame.contentDocument?.querySelectorAll("p") ?? [])]
          .filter((paragraph) => paragraph.textContent.startsWith(words))
          .flatMap((paragraph) => [...paragraph.getClientRects()])
          .some(({ left }) => left >= 0 && left < frame.clientWidth),
      ),
    words,
  );
}

test("an EPUB is read in its own style, runs nothing, and keeps its place", async ({
  page,
  collection,
}) => {
  const outsideRequests: unknown[] = [];
  const outside = createServer((request, response) => {
    outsideRequests.push(request.url);
    response.end();
  }).unref();
  collection.addText("books/Anonymous/Tides.epub", tideTables(await listenOnLoopback(outside)));
  collection.addText("books/Anonymous/Shells.epub", pictureBook());
  await collection.open(page, ["books"]);
  const id = await findBook(page, "Tide <b>Tables", 2);
  const shellsId = await findBook(page, "Shells", 2);
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  const position = page.locator("output");

  await test.step("the book's page leads to the reader", async () => {
    await page.goto(new URL(`/books/${id}`, page.url()).href);
    await expect(page.getByRole("heading", { name: "Tide <b>Tables" })).toBeVisible();
    const download = page.waitForEvent("download");
    await page.getByRole("link", { name: "Download EPUB" }).click();
    expect(await (await download).failure()).toBeNull();
    await page.getByRole("link", { name: "Read", exact: true }).click();
    await expect(position).toContainText("Ebb");
  });

  await test.step("it keeps its styles and pictures, and its scripts do not run", async () => {
    await expect(text(page, "Ebb")).toHaveCSS("color", "rgb(0, 90, 120)");
    await expect(text(page, "Run")).toHaveCSS("font-style", "italic");
    await expect(openChapter(page).getByAltText("Chart")).toHaveJSProperty("naturalWidth", 200);
    await text(page, "Run").click();
    await text(page, "See the note").click();
    await expect.poll(() => isOnPage(page, "The note.")).toBe(true);
    await expect(page.getByRole("link", { name: "Finish" })).toBeVisible();
    await expect(page.locator("body")).not.toHaveAttribute("data-ran");
    expect(outsideRequests).toEqual([]);
  });

  await test.step("contents, keys and taps move through it", async () => {
    await button("Contents").click();
    await expect(button("Slack <i>")).toHaveAttribute("aria-current", "true");
    await button("Flood").click();
    await expect.poll(() => isOnPage(page, "Flood 1.")).toBe(true);
    await page.keyboard.press("ArrowRight");
    await expect.poll(() => isOnPage(page, "Flood 1.")).toBe(false);
    await page.mouse.click(300, 300);
    await expect.poll(() => isOnPage(page, "Flood 1.")).toBe(true);
    // The tap has put the focus inside the chapter.
    await page.keyboard.press("ArrowLeft");
    await expect(position).toContainText("Ebb");
    await page.mouse.click(1270, 300);
    await expect(position).toContainText("Flood");
    await page.getByRole("slider").fill("750");
    await expect(position).toHaveText(/Slack <i> · [78]\d%/);
  });

  await test.step("the place is saved as a CFI, and opens again", async () => {
    const left = await position.innerText();
    await page.getByRole("link", { name: "Close the book" }).click();
    await expect(page.getByText(`${left.split(" ").at(-1)} read`)).toBeVisible();
    expect(await savedLocation(page, id)).toMatch(/^epubcfi\(\/6\/6!\/4\/\d+\/1:\d+\)$/);
    await checkScreen(page, "book");
    await page.getByRole("link", { name: "Continue", exact: true }).click();
    await expect(position).toHaveText(left);
    await page.getByRole("link", { name: "Close the book" }).click();
  });

  await test.step("another app's CFI opens, and stays in view at another size", async () => {
    const cfi = "epubcfi(/6/6[c3]!/4/82/1:0)";
    await openAtPlace(page, id, cfi, 0.8);
    await expect(position).toContainText("Slack");
    await expect.poll(() => isOnPage(page, "Slack 40.")).toBe(true);
    await button("Text settings").click();
    await button("Larger type").click({ clickCount: 3 });
    await page.getByLabel("Dark").check();
    await expect(text(page, "Slack 40.")).toHaveCSS("color", "rgb(221, 214, 211)");
    await expect(openChapter(page).locator("body")).toHaveCSS("zoom", "1.75");
    await expect.poll(() => isOnPage(page, "Slack 40.")).toBe(true);
    expect(await savedLocation(page, id)).toBe(cfi);
    await checkScreen(page, "epub");
    await page.setViewportSize({ width: 500, height: 700 });
    await expect.poll(() => isOnPage(page, "Slack 40.")).toBe(true);
  });

  await test.step("a book with a fixed layout is shown in spreads", async () => {
    await page.setViewportSize({ width: 1280, height: 720 });
    await openAtPlace(page, shellsId, "ister:v1;", 0.4);
    await expect(position).toHaveText("Plate 3 · 60%");
    await page.keyboard.press("ArrowRight");
    await expect(position).toHaveText("Plate 5 · 100%");
    await checkScreen(page, "epub-fixed");
  });

  expect(outsideRequests).toEqual([]);
  outside.close();
});
