import type { Page } from "@playwright/test";
import { readVideo } from "./steps";

export const press = (page: Page, name: string) =>
  page.getByRole("button", { name, exact: true }).click();
export const isPaused = (page: Page) =>
  page.locator("video").evaluate((video: HTMLVideoElement) => video.paused);
export const secondsOf = async (page: Page) => (await readVideo(page)).seconds;

/** By keyboard, as a player hides its controls from an idle pointer. */
export async function openSessionMenu(page: Page) {
  await page.getByRole("button", { name: "Play together" }).press("Enter");
  return page.getByRole("dialog", { name: "Play together" });
}
