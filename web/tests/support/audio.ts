import { execFileSync } from "node:child_process";
import { expect, type Page } from "@playwright/test";

export interface Recording {
  seconds: number;
  tags?: Record<string, string | number>;
  /** Titles of chapters of equal length. */
  chapters?: string[];
}

/** Writes a tone in the format that the file's name asks for. */
export function record(path: string, { seconds, tags = {}, chapters = [] }: Recording) {
  const length = seconds / chapters.length;
  const lines = [
    ";FFMETADATA1",
    ...Object.entries(tags).map(([name, value]) => `${name}=${value}`),
    ...chapters.map(
      (title, index) =>
        `[CHAPTER]\nTIMEBASE=1/1\nSTART=${index * length}\nEND=${(index + 1) * length}\ntitle=${title}`,
    ),
  ];
  const options = `-v error -f lavfi -i sine=r=16000:d=${seconds} -f ffmetadata -i - -map_metadata 1 -b:a 32k`;
  execFileSync("ffmpeg", [...options.split(" "), path], { input: `${lines.join("\n")}\n` });
}

export function paint(path: string, colour: string) {
  const options = `-v error -f lavfi -i color=${colour}:size=64x64 -frames:v 1`;
  execFileSync("ffmpeg", [...options.split(" "), path]);
}

export const audioPlayer = (page: Page) => page.getByRole("region", { name: "Audio player" });

export const pressInPlayer = (page: Page, name: string) =>
  audioPlayer(page).getByRole("button", { name, exact: true }).click();

export async function seekTo(page: Page, seconds: number) {
  await audioPlayer(page).getByLabel("Position").fill(String(seconds));
}

export async function chooseFromMenu(page: Page, title: string, item: string) {
  await page.getByRole("button", { name: `Options for ${title}` }).click();
  await page.getByRole("button", { name: item, exact: true }).click();
}

/** The element that is sounding, if one is. */
export function readAudio(page: Page) {
  return page.evaluate(() => {
    const audio = [...document.querySelectorAll("audio")].findLast(({ paused }) => !paused);
    return (
      audio && { seconds: audio.currentTime, source: audio.currentSrc, speed: audio.playbackRate }
    );
  });
}

/** Expects the player to name this title, and its clock to advance. */
export async function expectHearing(page: Page, title: string) {
  await expect(audioPlayer(page)).toContainText(title);
  let earlier = Number.POSITIVE_INFINITY;
  const hasAdvanced = async () => {
    const before = earlier;
    earlier = (await readAudio(page))?.seconds ?? Number.POSITIVE_INFINITY;
    return Number.isFinite(earlier) && earlier > before;
  };
  await expect.poll(hasAdvanced, { intervals: [50] }).toBe(true);
}
