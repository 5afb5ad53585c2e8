import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { askApi, checkScreen } from "./support/checks";
import { test } from "./support/fixtures";
import {
  chooseFromMenu,
  expectDelivery,
  pressControl,
  readCues,
  readPosition,
  showsWhite,
} from "./support/player";
import { expectPlaying, playFilm, readVideo, waitForScan } from "./support/steps";
import {
  ATTACHED_FONT,
  addFilmWithTracks,
  FILM_SECONDS,
  MARKUP_CUE,
  PICTURE_WORDS,
} from "./support/videos";

const FILM = "Night Ferry";
const FOLDER = `movies/${FILM} (2006)`;

test("a film's tracks, qualities and versions can be chosen", async ({ page, collection }) => {
  addFilmWithTracks(collection, `${FOLDER}/${FILM} (2006) - 576p.mkv`);
  const small = collection.addVideo(`${FOLDER}/${FILM} (2006) - 180p.mp4`, FILM_SECONDS / 2);
  await collection.open(page, ["movies"]);
  await waitForScan(page, FILM);
  const changeSettings = (audio: string, subtitles: string, others: string) =>
    askApi(
      page,
      `mutation { updateUserSettings(input: { preferredAudioLanguages: ["${audio}"],
        preferredSubtitleLanguages: ["${subtitles}"], ${others} }) { directPlay } }`,
    );
  await changeSettings("en", "nl", "directPlay: true, transcode: true");
  await expect
    .poll(async () =>
      JSON.stringify(
        await askApi(
          page,
          "{ movies { content { mediaFile { mediaFileStreams { codecType } } } } }",
        ),
      ),
    )
    .toContain("EXTERNAL_SUBTITLE");
  await playFilm(page, FILM);

  await test.step("the original plays, with the preferred subtitles as text", async () => {
    await expect.poll(() => readCues(page)).toEqual([MARKUP_CUE]);
    await expectDelivery(page, "Direct play");
    await page.keyboard.press("k");
    await page.keyboard.press("1");
    await pressControl(page, "Subtitles");
    await checkScreen(page, "player-subtitles");
    await page.keyboard.press("Escape");
  });

  await test.step("styled subtitles have their colour and the file's font", async () => {
    await chooseFromMenu(page, "Subtitles", "French");
    const line = page.getByText(MARKUP_CUE);
    await expect(line).toHaveCSS("color", "rgb(255, 255, 0)");
    const families = await page.evaluate(() => [...document.fonts].map(({ family }) => family));
    expect(families.join()).toContain(ATTACHED_FONT);
    expect(await readCues(page)).toEqual([]);
  });

  await test.step("another audio track is remuxed, at the same place", async () => {
    const german = page.waitForResponse(/seg_audio_2_copy/);
    await chooseFromMenu(page, "Audio", "German");
    await german;
    await expectDelivery(page, "Remux", "audio tracks");
    await pressControl(page, "Playback details");
    await checkScreen(page, "player-delivery");
    await page.keyboard.press("Escape");
    expect((await readVideo(page)).seconds).toBeCloseTo(FILM_SECONDS / 10, 0);
    await expect(page.getByText(MARKUP_CUE)).toBeVisible();
  });

  await test.step("picture subtitles come as recognised text, or burned in", async () => {
    await chooseFromMenu(page, "Subtitles", "Recognised text");
    await expect.poll(() => readCues(page)).toEqual([PICTURE_WORDS]);
    expect(await showsWhite(page)).toBe(false);
    await page.keyboard.press("0");
    await chooseFromMenu(page, "Subtitles", "Burned in");
    await expect.poll(() => showsWhite(page)).toBe(true);
    await expectDelivery(page, "Transcode", "pictures");
    await chooseFromMenu(page, "Subtitles", "Off");
  });

  await test.step("a lower quality is transcoded", async () => {
    await page.keyboard.press("2");
    await chooseFromMenu(page, "Quality and version", "480p");
    await expect(page.locator("video")).toHaveJSProperty("videoHeight", 480);
    await expectDelivery(page, "Transcode", "limited to 480p");
  });

  await test.step("another version carries on from there, and can be downloaded", async () => {
    await chooseFromMenu(page, "Quality and version", "180p");
    await expect(page.locator("video")).toHaveJSProperty("videoHeight", 180);
    expect(await readPosition(page)).toBeCloseTo(FILM_SECONDS / 5, 0);
    await pressControl(page, "Playback details");
    const downloading = page.waitForEvent("download");
    await page.getByRole("link", { name: "Download the original" }).click();
    const download = await downloading;
    expect(download.suggestedFilename()).toBe(`${FILM} (2006) - 180p.mp4`);
    expect(readFileSync(await download.path()).equals(readFileSync(small))).toBe(true);
  });

  await test.step("the user's settings choose the language and the height", async () => {
    await changeSettings("de", "de", "directPlay: true, transcode: true, maxVideoHeight: 480");
    await page.goto(page.url().replace(/\?.*/, ""));
    await expectDelivery(page, "Transcode", "limited to 480p", "German");
    await expectPlaying(page);
    expect(await readCues(page)).toEqual([]);
  });
});
