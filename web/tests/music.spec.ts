import { expect, type Page } from "@playwright/test";
import {
  audioPlayer,
  chooseFromMenu,
  expectHearing,
  pressInPlayer,
  readAudio,
  seekTo,
} from "./support/audio";
import { checkScreen } from "./support/checks";
import { test } from "./support/fixtures";
import { expectPlaying } from "./support/steps";

const MARKUP = "<img src=x onerror=alert(1)>";
const SECONDS = 120;

/** Notes the gain of the amplifier that each audio element is connected to. */
function watchAmplifiers() {
  const { connect } = AudioNode.prototype;
  Reflect.set(
    MediaElementAudioSourceNode.prototype,
    "connect",
    function (this: MediaElementAudioSourceNode, amplifier: GainNode) {
      Reflect.set(this.mediaElement, "gain", amplifier.gain);
      return Reflect.apply(connect, this, [amplifier]);
    },
  );
}

const readGain = (page: Page) =>
  page.evaluate(() => {
    const audio = [...document.querySelectorAll("audio")].findLast(({ paused }) => !paused);
    return audio && Reflect.get(audio, "gain").value;
  });

test("albums play through a queue that outlives pages, and go into playlists", async ({
  page,
  collection,
}) => {
  const addTrack = (name: string, title: string, tags: Record<string, string | number>) =>
    collection.addAudio(`music/Quay Band/Tides (2004)/${name}`, {
      seconds: SECONDS,
      tags: { title, artist: "Quay Band", album: "Tides", ...tags },
    });
  const gains = {
    REPLAYGAIN_ALBUM_GAIN: "-6.02 dB",
    REPLAYGAIN_TRACK_GAIN: "+12 dB",
    REPLAYGAIN_TRACK_PEAK: 0.5,
  };
  addTrack("01.flac", "Ebb", { track: 1, disc: 1, ...gains });
  addTrack("02.mp3", "Flood", { track: 2, disc: 1 });
  addTrack("03.flac", MARKUP, { track: 3, disc: 1 });
  addTrack("CD 2/01 Slack.aiff", "Slack", {});
  collection.addCover("music/Quay Band/Tides (2004)/cover.png", "teal");
  collection.addText(
    "music/Quay Band/Tides (2004)/01.lrc",
    `[00:00.00]Out it goes\n[00:40.00]${MARKUP}\n[00:55.00]And stays`,
  );
  collection.addVideo("movies/Salt (2006).mp4", 20);
  await page.addInitScript(watchAmplifiers);
  await collection.open(page, ["music", "movies"]);

  const button = (name: string) =>
    page.getByRole("main").getByRole("button", { name, exact: true });
  const link = (name: string) => page.getByRole("link", { name, exact: true });
  const queue = page.getByRole("list", { name: "Queue" }).locator("strong");
  const items = page.getByRole("list", { name: "Items" }).locator("strong");

  await test.step("an album plays at its album gain", async () => {
    await page.getByRole("link", { name: "Tides" }).click();
    await expect(page.getByRole("region", { name: "Disc 2" })).toContainText("Slack");
    await expect(page.getByRole("region", { name: "Disc 1" }).locator("strong")).toHaveText([
      "Ebb",
      "Flood",
      MARKUP,
    ]);
    await button("Rate Flood").click();
    await button("8 of 10").click();
    await expect(button("Rate Flood, now 8 of 10")).toBeVisible();
    await button("Play").click();
    await expectHearing(page, "Ebb");
    expect(await readGain(page)).toBeCloseTo(0.5);
    await audioPlayer(page).getByLabel("Volume").fill("0.5");
    expect(await readGain(page)).toBeCloseTo(0.25);
    await audioPlayer(page).getByLabel("Volume").fill("1");
    expect(await page.evaluate(() => navigator.mediaSession.metadata?.title)).toBe("Ebb");
    await checkScreen(page, "album");
  });

  await test.step("it plays on across pages, with lyrics in step", async () => {
    await chooseFromMenu(page, "Slack", "Play next");
    await link("Quay Band").click();
    await expect(page.getByRole("region", { name: "Albums" })).toContainText("Tides");
    await expectHearing(page, "Ebb");
    await pressInPlayer(page, "Pause");
    await checkScreen(page, "artist");
    await link("Queue").click();
    await link("Lyrics").click();
    await seekTo(page, 41);
    await expect(page.getByRole("list", { name: "Lyrics" }).locator("[aria-current]")).toHaveText(
      MARKUP,
    );
    await checkScreen(page, "lyrics");
  });

  await test.step("the queue is edited, and comes back paused after a reload", async () => {
    await link("Queue").click();
    await expect(queue).toHaveText(["Ebb", "Slack", "Flood", MARKUP, "Slack"]);
    await button("Options for Slack").first().click();
    await button("Remove from queue").click();
    await chooseFromMenu(page, MARKUP, "Move down");
    await expect(queue).toHaveText(["Ebb", "Flood", "Slack", MARKUP]);
    await page.reload();
    await expect(queue).toHaveText(["Ebb", "Flood", "Slack", MARKUP]);
    await expect(page.getByLabel("Position")).toHaveAttribute("aria-valuetext", "0:41 of 2:00");
    expect(await readAudio(page)).toBeUndefined();
    await checkScreen(page, "queue");
  });

  await test.step("one track leads to the next, also to one that must be streamed", async () => {
    await seekTo(page, SECONDS - 1);
    await pressInPlayer(page, "Play");
    await expectHearing(page, "Flood");
    await pressInPlayer(page, "Next");
    await expectHearing(page, "Slack");
    expect((await readAudio(page))?.source).toMatch(/^blob:/);
  });

  await test.step("repeat starts over, and shuffle takes the track gain up to the peak", async () => {
    await button(`Play ${MARKUP}`).click();
    await expectHearing(page, MARKUP);
    await pressInPlayer(page, "Repeat: off");
    await seekTo(page, SECONDS - 1);
    await expectHearing(page, "Ebb");
    await pressInPlayer(page, "Shuffle");
    await expect(button("Shuffle")).toHaveAttribute("aria-pressed", "true");
    await expectHearing(page, "Ebb");
    expect(await readGain(page)).toBeCloseTo(2);
    await link("Tides").click();
  });

  await test.step("an artist's tracks play by rank, or shuffled", async () => {
    await link("Quay Band").click();
    await page.getByRole("region", { name: "Most played" }).getByLabel(`Play ${MARKUP}`).click();
    await expectHearing(page, MARKUP);
    for (const name of ["Play", "Shuffle"]) {
      await pressInPlayer(page, "Close the player");
      await button(name).click();
      await expectHearing(page, "Quay Band");
    }
    await page.goBack();
    await pressInPlayer(page, "Close the player");
    await expect(page.locator("audio")).toHaveCount(0);
  });

  await test.step("a playlist is made, ordered, played and renamed", async () => {
    await button("More").click();
    await page.getByRole("button", { name: "Add to playlist" }).click();
    await page.getByLabel("New playlist").fill("Evening");
    await page.getByRole("button", { name: "Create and add" }).click();
    await expect(page.getByRole("dialog")).toBeHidden();
    await chooseFromMenu(page, "Flood", "Add to playlist");
    await page.getByRole("button", { name: "Evening 4 tracks" }).click();
    await expect(page.getByRole("dialog")).toBeHidden();
    await link("Playlists").click();
    await link("Evening 5 tracks").click();
    await chooseFromMenu(page, "Ebb", "Remove from playlist");
    await expect(items).toHaveText(["Flood", MARKUP, "Slack", "Flood"]);
    await chooseFromMenu(page, MARKUP, "Move up");
    await expect(items).toHaveText([MARKUP, "Flood", "Slack", "Flood"]);
    await button("Edit playlist").click();
    await page.getByLabel("Name").fill("Night");
    await button("Save").click();
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("Night");
    await button("Play").click();
    await expectHearing(page, MARKUP);
    await checkScreen(page, "playlist");
  });

  await test.step("a smart playlist follows its filter, and is deleted", async () => {
    await link("Playlists").click();
    await checkScreen(page, "playlists");
    await button("New playlist").click();
    await page.getByLabel("Name", { exact: true }).fill("Floods");
    await page.getByLabel("Smart").check();
    await button("Add condition").click();
    await page.getByLabel("Value").fill("flo");
    await checkScreen(page, "smart-playlist");
    await button("Create").click();
    await expect(items).toHaveText(["Flood"]);
    await button("Play").click();
    await expectHearing(page, "Flood");
    await button("Delete playlist").click();
    await button("Delete").click();
    await expect(page.getByRole("main").locator("strong")).toHaveText(["Night"]);
  });

  await test.step("a playlist of films opens in the video player, which pauses the music", async () => {
    await link("Movies").click();
    await page.getByRole("link", { name: "Salt" }).click();
    await button("More").click();
    await button("Add to playlist").click();
    await page.getByLabel("New playlist").fill("Matinee");
    await page.getByRole("button", { name: "Create and add" }).click();
    await link("Playlists").click();
    await link("Matinee 1 film").click();
    await button("Play").click();
    await expectPlaying(page);
    expect(await readAudio(page)).toBeUndefined();
  });
});
