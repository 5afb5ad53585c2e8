import { execFileSync } from "node:child_process";
import { expect, type Page } from "@playwright/test";
import { test } from "./support/fixtures";
import { expectPlaying, playFilm, waitForScan } from "./support/steps";

/** When the picture flashes white and a subtitle comes up. */
const FLASHES = [13, 45];
const timeCode = (seconds: number) => `00:00:${seconds},000`;

/** Chromium cannot play its AC-3 sound, so it needs HLS, whether or not its video is copied. */
function makeFilm(path: string, cues: string, videoCodec: string) {
  const flashes = FLASHES.map((at) => `between(t,${at},${at + 1})`).join("+");
  const picture = `color=black:size=160x90:rate=25,drawbox=color=white:t=fill:enable='${flashes}'`;
  const sources = `-v error -y -f lavfi -i ${picture} -f lavfi -i sine=sample_rate=48000 -i`;
  const codecs = `-t 60 -c:v ${videoCodec} -g 75 -bf 2 -c:a ac3 -c:s srt -disposition:s:0 default`;
  execFileSync("ffmpeg", [...sources.split(" "), cues, ...codecs.split(" "), path]);
}

/** Seeks to just before a flash, and tells when it and its subtitle come on the video's clock. */
function watchFlash(page: Page, at: number) {
  return page.locator("video").evaluate(async (video: HTMLVideoElement, at) => {
    video.currentTime = at - 1;
    await new Promise((resolve) => video.addEventListener("seeked", resolve, { once: true }));
    const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    const isWhite = () => {
      canvas?.drawImage(video, 0, 0, 1, 1);
      return (canvas?.getImageData(0, 0, 1, 1).data[0] ?? 0) > 128;
    };
    // Frames can be dropped, so the flash began after the last black one, and by the first white.
    let [lastBlack, firstWhite] = [0, 0];
    while (!firstWhite) {
      const { mediaTime } = await new Promise<VideoFrameCallbackMetadata>((resolve) =>
        video.requestVideoFrameCallback((_, frame) => resolve(frame)),
      );
      if (isWhite()) firstWhite = mediaTime;
      else lastBlack = mediaTime;
    }
    const cues = [...video.textTracks].flatMap((track) => [...(track.cues ?? [])]);
    const starts = cues.map((cue) => cue.startTime).filter((start) => Math.abs(start - at) < 2);
    return { lastBlack, firstWhite, starts };
  }, at);
}

for (const container of ["fmp4", "ts"]) {
  for (const [delivery, codec] of [
    ["copied", "libx264"],
    ["transcoded", "mpeg4"],
  ] as const) {
    test(`${delivery} ${container} keeps its subtitles in step through seeks`, async ({
      page,
      collection,
    }) => {
      const cues = FLASHES.map((at) => `1\n${timeCode(at)} --> ${timeCode(at + 1)}\nFlash\n`);
      const cueFile = collection.addText("cues.srt", cues.join("\n"));
      makeFilm(collection.addText("movies/Beacon.mkv", ""), cueFile, codec);
      await page.route("**/master.m3u8*", (route) =>
        route.continue({ url: route.request().url().replace("fmp4", container) }),
      );
      const segments: string[] = [];
      page.on("request", (request) =>
        segments.push(...(request.url().match(/seg_video_\S+/) ?? [])),
      );
      await collection.open(page, ["movies"]);
      await waitForScan(page, "Beacon");
      await playFilm(page, "Beacon");
      await expectPlaying(page);

      for (const at of FLASHES.toReversed()) {
        const { lastBlack, firstWhite, starts } = await watchFlash(page, at);
        expect(starts).toHaveLength(1);
        expect(starts[0]).toBeGreaterThan(lastBlack);
        expect(starts[0]).toBeLessThan(firstWhite + 0.04);
      }
      expect(segments[0]?.includes("copy")).toBe(delivery === "copied");
      expect(segments[0]?.includes(".ts")).toBe(container === "ts");
    });
  }
}
