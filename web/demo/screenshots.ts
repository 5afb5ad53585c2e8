// Takes the README's screenshots. Run it with scripts/screenshots.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { askApi } from "../tests/support/checks";
import { test } from "../tests/support/fixtures";
import { admin } from "../tests/support/Server";
import { signIn, waitForScan } from "../tests/support/steps";

interface Listing {
  content: { id: string }[];
}

async function leaveUnfinished(page: Page, list: string, size: number) {
  const query = `{ page: ${list}(size: ${size}, sorting: NAME) { content { id } } }`;
  const { content } = (await askApi<{ page: Listing }>(page, query)).page;
  for (const [index, { id }] of content.entries()) {
    const play = `mediaId: "${id}", playId: "${id}", playedAt: "${new Date().toISOString()}"`;
    const position = (index + 2) * 9 * 60_000;
    await askApi(page, `mutation { reportProgress(${play}, positionInMilliseconds: ${position}) }`);
  }
}

async function save(page: Page, name: string) {
  await page.mouse.move(0, 0);
  await page.waitForFunction(() =>
    [...document.images].every(
      (image) =>
        image.complete || !image.checkVisibility() || image.y > innerHeight || image.x > innerWidth,
    ),
  );
  const path = join(import.meta.dirname, "../../docs/screenshots", `${name}.jpg`);
  await page.screenshot({ path, quality: 80, animations: "disabled" });
}

test.use({ viewport: { width: 1200, height: 780 }, colorScheme: "dark" });

test("screenshots", async ({ page, server, scratch }) => {
  const library = process.env.DEMO_LIBRARY ?? join(scratch, "demo");
  if (!process.env.DEMO_LIBRARY)
    execFileSync("node", [join(import.meta.dirname, "library.js"), library]);
  server.addAdmin();
  const kinds = ["movies", "shows", "music", "books", "comics"];
  await page.goto(await server.start(kinds.map((kind) => `${kind}=${join(library, kind)}`)));
  await signIn(page, admin);
  await waitForScan(page, "Night Market");
  await leaveUnfinished(page, "movies", 4);
  await leaveUnfinished(page, "episodes", 1);
  await page.reload();
  await expect(page.getByRole("heading", { name: "Continue watching" })).toBeVisible();
  await waitForScan(page, "Night Market");
  await save(page, "home");

  await page.getByRole("link", { name: "Night Market" }).last().click();
  await expect(page.getByText("Low Tide")).toBeVisible();
  await save(page, "show");

  await page.goBack();
  await page.setViewportSize({ width: 390, height: 780 });
  await page.emulateMedia({ colorScheme: "light" });
  await page.getByRole("link", { name: "Slow Rivers" }).click();
  await page.getByRole("button", { name: "Play", exact: true }).click();
  await expect(page.getByRole("button", { name: "Pause" }).first()).toBeVisible();
  await save(page, "album");
});
