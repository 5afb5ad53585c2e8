import type { PlayableFileFragment } from "../api/generated";
import { streamsOf } from "./versions";

/** How the server delivers a file: as it is, or as HLS with these variants. */
export type Delivery = { kind: "original" } | { kind: "hls"; direct: boolean; transcode: boolean };

export interface BrowserSupport {
  playsFile(mimeType: string): boolean;
  playsStream(mimeType: string): boolean;
}

/**
 * The deliveries to try, cheapest for the server first. There is more than one because
 * browsers claim formats that they then fail to decode.
 */
export function chooseDeliveries(file: PlayableFileFragment, browser: BrowserSupport): Delivery[] {
  const [video] = streamsOf(file, "VIDEO");
  const streams = (type: string, codec: string | null) =>
    codec !== null && browser.playsStream(`${type}/mp4; codecs="${codec}"`);

  const deliveries: Delivery[] = [];
  if (file.mimeType && browser.playsFile(file.mimeType)) deliveries.push({ kind: "original" });
  if (video && streams("video", video.codecString)) {
    const copiesAudio = streamsOf(file, "AUDIO").every((a) => streams("audio", a.codecString));
    deliveries.push({ kind: "hls", direct: true, transcode: !copiesAudio });
  }
  return [...deliveries, { kind: "hls", direct: false, transcode: true }];
}
