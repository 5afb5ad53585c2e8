import { expect, type Page } from "@playwright/test";

/** Moves the mouse first, as the controls fade while nobody does. */
export async function pressControl(page: Page, name: string) {
  await page.mouse.move(200, 200, { steps: 2 });
  await page.getByRole("button", { name, exact: true }).press("Enter");
}

export async function chooseFromMenu(page: Page, menu: string, option: string | RegExp) {
  await pressControl(page, menu);
  await page.getByRole("radio", { name: option }).check();
  await page.keyboard.press("Escape");
}

export async function expectDelivery(page: Page, ...texts: string[]) {
  await pressControl(page, "Playback details");
  const panel = page.getByRole("region", { name: "Delivery" });
  for (const text of texts) await expect(panel).toContainText(text);
  await page.keyboard.press("Escape");
}

/** Seconds into the film or episode, as the seek bar has them. */
export const readPosition = async (page: Page) =>
  Number(await page.getByRole("slider", { name: "Position" }).inputValue());

/** The text subtitles that are on screen. */
export function readCues(page: Page) {
  return page
    .locator("video")
    .evaluate((video: HTMLVideoElement) =>
      [...video.textTracks]
        .flatMap((track) => [...(track.activeCues ?? [])])
        .map((cue) => (cue as VTTCue).getCueAsHTML().textContent),
    );
}

/** Whether anything in the picture itself is nearly white. */
export function showsWhite(page: Page) {
  return page.locator("video").evaluate((video: HTMLVideoElement) => {
    const canvas = new OffscreenCanvas(160, 90).getContext("2d");
    canvas?.drawImage(video, 0, 0, 160, 90);
    const bytes = canvas?.getImageData(0, 0, 160, 90).data;
    return bytes?.some((value, index) => index % 4 === 0 && value > 200);
  });
}
