import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";

const SIZES = { desktop: { width: 1280, height: 800 }, phone: { width: 390, height: 844 } };

/**
 * Expects the screen to have no serious fault of accessibility, and to fit a phone. With
 * `SCREENSHOTS` set to a folder, also saves it there at both sizes and in both themes.
 */
export async function checkScreen(page: Page, name: string) {
  await expect(page.getByRole("status", { name: "Loading" })).toHaveCount(0);
  // Colours that are still fading in have too little contrast.
  await expect.poll(() => seriousViolations(page), name).toEqual([]);

  const original = page.viewportSize() ?? SIZES.desktop;
  await page.setViewportSize(SIZES.phone);
  const overflow = () => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  await expect.poll(overflow, `${name} fits a phone`).toBeLessThanOrEqual(0);
  if (process.env.SCREENSHOTS) await saveScreenshots(page, `${process.env.SCREENSHOTS}/${name}`);
  await page.setViewportSize(original);
}

async function seriousViolations(page: Page): Promise<string[]> {
  // The legacy mode needs no second tab, and leaves the sandboxed frames of books alone.
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .options({ iframes: false, resultTypes: ["violations"] })
    .analyze();
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join(" ")}`);
}

async function saveScreenshots(page: Page, stem: string) {
  for (const [size, viewport] of Object.entries(SIZES)) {
    await page.setViewportSize(viewport);
    for (const colorScheme of ["dark", "light"] as const) {
      await page.emulateMedia({ colorScheme });
      await page.screenshot({ path: `${stem}-${size}-${colorScheme}.png`, animations: "disabled" });
    }
  }
}

/** Runs an operation as the user who is signed in, to arrange or check what a test is not about. */
export function askApi<Data>(page: Page, query: string): Promise<Data> {
  return page.evaluate(async (query) => {
    const Authorization = `Bearer ${localStorage.getItem("playhouse.session")}`;
    const response = await fetch("/api/graphql", {
      method: "POST",
      headers: { "Content-Type": "application/json", Authorization },
      body: JSON.stringify({ query }),
    });
    const { data, errors } = await response.json();
    if (errors) throw new Error(JSON.stringify(errors));
    return data;
  }, query);
}
