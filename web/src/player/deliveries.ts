import type { WatchedFileFragment } from "../api/generated";
import type { Selection, Settings } from "./choices";
import { codecName, mainTrack } from "./tracks";
import { streamsOf } from "./versions";

export interface StreamDelivery {
  kind: "stream";
  copiesVideo: boolean;
  copiesAudio: boolean;
  /** Counted among the file's audio streams. */
  audioTrack: number;
  maxHeight: number;
  /** The stream index of a picture subtitle. */
  burnedSubtitle: number | undefined;
  reasons: string[];
}

/** How the server delivers a file, as it is or as HLS, and why in sentences for the viewer. */
export type Delivery = { kind: "original"; reasons: string[] } | StreamDelivery;

export interface BrowserSupport {
  playsFile(mimeType: string): boolean;
  playsStream(mimeType: string): boolean;
}

/** The variants to ask the server for. */
export const variantsOf = ({ copiesVideo, copiesAudio }: StreamDelivery) => ({
  direct: copiesVideo,
  transcode: !copiesAudio,
});

const holding = (reasons: (string | false)[]) => reasons.filter((reason) => reason !== false);

/**
 * The deliveries to try, cheapest for the server first. There is more than one because
 * browsers claim formats that they then fail to decode.
 */
export function chooseDeliveries(
  file: WatchedFileFragment,
  { audioTracks, audio, subtitle, heights, height }: Selection,
  settings: Settings,
  browser: BrowserSupport,
): Delivery[] {
  const [video] = streamsOf(file, "VIDEO");
  const decodes = (type: string, codec: string | null) =>
    codec !== null && browser.playsStream(`${type}/mp4; codecs="${codec}"`);
  const audioTrack = audio ? audioTracks.indexOf(audio) : 0;
  const burnedSubtitle =
    subtitle?.format === "pictures" ? (subtitle.stream.streamIndex ?? undefined) : undefined;
  const stream = { kind: "stream", audioTrack, maxHeight: height, burnedSubtitle } as const;

  const needsEncoding = holding([
    !settings.directPlay && "Direct play is turned off in your settings.",
    height !== heights[0] && `The quality is limited to ${height}p.`,
    burnedSubtitle !== undefined && "The subtitles are pictures, which are drawn on the video.",
  ]);
  const lacksVideo = holding([
    !!video &&
      !decodes("video", video.codecString) &&
      `This browser cannot decode ${codecName(video.codecName)} video.`,
  ]);
  // A stream has all of its audio tracks copied, or none.
  const strange = audioTracks.find(({ stream }) => !decodes("audio", stream.codecString));
  const lacksAudio = holding([
    !!strange && `This browser cannot decode ${codecName(strange.stream.codecName)} audio.`,
  ]);
  const opensFile = !!file.mimeType && browser.playsFile(file.mimeType);
  // Some browsers play the first track of a file, and others its default one.
  const playsChosenAudio = audioTrack === 0 && audio === mainTrack(audioTracks);
  const needsStream = holding([
    !opensFile && `This browser cannot play this ${file.format} file as it is.`,
    !playsChosenAudio && "A browser cannot choose among the audio tracks of a file.",
  ]);

  const deliveries: Delivery[] = [];
  const orFailure = (reasons: string[]) =>
    deliveries.length > 0 ? ["This browser failed to decode the file as it is."] : reasons;
  if (needsEncoding.length + needsStream.length === 0) {
    deliveries.push({ kind: "original", reasons: ["This browser plays the file as it is."] });
  }
  if (needsEncoding.length + lacksVideo.length === 0 && (!strange || settings.transcode)) {
    const reasons = orFailure([...needsStream, ...lacksAudio]);
    deliveries.push({ ...stream, copiesVideo: true, copiesAudio: !strange, reasons });
  }
  if (settings.transcode) {
    const reasons = orFailure([...needsEncoding, ...lacksVideo]);
    deliveries.push({ ...stream, copiesVideo: false, copiesAudio: false, reasons });
  }
  return deliveries;
}
