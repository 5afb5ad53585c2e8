import type { WatchedFileFragment, WatchedStreamFragment } from "../api/generated";
import { formatLanguage, joinKnown } from "../format";
import { streamsOf } from "./versions";

export interface Track {
  id: string;
  label: string;
  /** Without a region, and in two letters where there are such. */
  language: string | undefined;
  stream: WatchedStreamFragment;
}

export interface Subtitle extends Track {
  /** Pictures are drawn on the video by the server. */
  format: "text" | "styled" | "pictures";
}

const PICTURE_CODECS = ["hdmv_pgs_subtitle", "dvd_subtitle", "dvb_subtitle"];

const codecNames: Record<string, string> = { h264: "H.264", ac3: "AC-3", eac3: "E-AC-3" };
export const codecName = (name: string) => codecNames[name] ?? name.toUpperCase();

/** Makes `de`, `deu`, `ger` and `de-AT` the same. */
export function baseLanguage(tag: string | null): string | undefined {
  if (!tag || tag === "und") return undefined;
  try {
    return new Intl.Locale(tag).language;
  } catch {
    return tag;
  }
}

function trackOf(stream: WatchedStreamFragment, notes: (string | false)[]): Track {
  const names = new Set([formatLanguage(stream.language), stream.title ?? undefined]);
  const label = joinKnown([joinKnown([...names]) || "Unknown language", ...notes]);
  return { id: stream.id, label, language: baseLanguage(stream.language), stream };
}

export function audioTracksOf(file: WatchedFileFragment): Track[] {
  return streamsOf(file, "AUDIO").map((stream) => trackOf(stream, [codecName(stream.codecName)]));
}

/** The track that the file marks as its default, or else its first. */
export const mainTrack = (tracks: Track[]) =>
  tracks.find(({ stream }) => stream.isDefault) ?? tracks[0];

function formatOf({ codecName, codecType, path }: WatchedStreamFragment): Subtitle["format"] {
  if (PICTURE_CODECS.includes(codecName)) return "pictures";
  // Every file beside a video is listed with the same codec.
  const name = codecType === "EXTERNAL_SUBTITLE" ? path : codecName;
  return /(^|\.)(ass|ssa)$/i.test(name) ? "styled" : "text";
}

/** Text comes before pictures, which need the video to be encoded. */
export function subtitlesOf(file: WatchedFileFragment, canBurn: boolean): Subtitle[] {
  const streams = [...streamsOf(file, "SUBTITLE"), ...streamsOf(file, "EXTERNAL_SUBTITLE")];
  const subtitles = streams.map((stream) => {
    const format = formatOf(stream);
    const isRecognised = stream.codecType === "EXTERNAL_SUBTITLE" && stream.path === file.path;
    const notes = [
      stream.forced && "Forced",
      stream.sdh && "SDH",
      isRecognised && "Recognised text",
      format === "pictures" && "Burned in",
    ];
    return { ...trackOf(stream, notes), format };
  });
  return [
    ...subtitles.filter(({ format }) => format !== "pictures"),
    ...subtitles.filter(({ format }) => format === "pictures" && canBurn),
  ];
}
