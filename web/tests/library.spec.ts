import { expect } from "@playwright/test";
import { test } from "./support/fixtures";
import { titles } from "./support/media";

test("markup in a title stays text", async ({ home: page }) => {
  const heading = page.getByRole("heading", { level: 1 });
  const injected = page.locator("body script, img[onerror]");
  await expect(injected).toHaveCount(0);

  await page.getByRole("link", { name: titles.markupFilm }).click();
  await expect(heading).toHaveText(titles.markupFilm);
  await expect(injected).toHaveCount(0);

  await page.getByRole("link", { name: "Play", exact: true }).click();
  await expect(page.locator("video")).toBeVisible();
  await expect(heading).toHaveText(titles.markupFilm);
  await expect(injected).toHaveCount(0);
});

test("a film without a poster shows its still in the grid", async ({ home: page }) => {
  await page.getByRole("navigation", { name: "Libraries" }).getByText("Movies").click();
  const picture = page.getByRole("link", { name: titles.h264Film }).locator("img");
  await expect(picture).toHaveAttribute("data-loaded", "true");
});
