import type { VideoSettingsQuery, WatchedFileFragment } from "../api/generated";
import {
  audioTracksOf,
  baseLanguage,
  mainTrack,
  type Subtitle,
  subtitlesOf,
  type Track,
} from "./tracks";
import { streamsOf } from "./versions";

export type Settings = VideoSettingsQuery["userSettings"];

/** What the viewer picked from the menus. It goes before their settings, also in later files. */
export interface Choices {
  audio?: Track;
  subtitle?: Subtitle | "off";
  maxHeight?: number;
}

/** What choices and settings come to in one file. */
export interface Selection {
  audioTracks: Track[];
  audio: Track | undefined;
  subtitles: Subtitle[];
  subtitle: Subtitle | undefined;
  /** The heights on offer: the file's own, and then lower ones. */
  heights: number[];
  height: number;
}

/** As in the server's ladder, which has those that are clearly below the file's own. */
const LOWER_HEIGHTS = [1080, 720, 480];

/** The same track, or its counterpart in another part, version or episode. */
function counterpart<Kind extends Track>(chosen: Track | undefined, tracks: Kind[]) {
  if (!chosen) return undefined;
  const isAlike = ({ language, stream }: Track) =>
    language === chosen.language && stream.forced === chosen.stream.forced;
  return (
    tracks.find(({ id }) => id === chosen.id) ??
    tracks.find(({ label }) => label === chosen.label) ??
    tracks.find(isAlike)
  );
}

function preferredAudio(tracks: Track[], languages: string[]): Track | undefined {
  const preferred = languages
    .map((tag) => tracks.filter(({ language }) => language === baseLanguage(tag)))
    .find((spoken) => spoken.length > 0);
  return mainTrack(preferred ?? tracks);
}

/** The first preferred language on offer. If that is the one spoken, forced lines are enough. */
function preferredSubtitle(subtitles: Subtitle[], languages: string[], spoken: string | undefined) {
  const find = (wanted: string | undefined, forced: boolean) =>
    subtitles.find(({ language, stream }) => language === wanted && stream.forced === forced);
  for (const language of languages.map(baseLanguage)) {
    if (language === spoken) return find(spoken, true);
    const full = find(language, false);
    if (full) return full;
  }
  const isMeant = ({ stream, format }: Subtitle) => stream.isDefault && format !== "pictures";
  return find(spoken, true) ?? subtitles.find(isMeant);
}

export function select(file: WatchedFileFragment, choices: Choices, settings: Settings): Selection {
  const audioTracks = audioTracksOf(file);
  const audio =
    counterpart(choices.audio, audioTracks) ??
    preferredAudio(audioTracks, settings.preferredAudioLanguages);

  const subtitles = subtitlesOf(file, settings.transcode);
  const subtitle =
    choices.subtitle === "off"
      ? undefined
      : (counterpart(choices.subtitle, subtitles) ??
        preferredSubtitle(subtitles, settings.preferredSubtitleLanguages, audio?.language));

  const ownHeight = streamsOf(file, "VIDEO")[0]?.height ?? 0;
  const lower = LOWER_HEIGHTS.filter((height) => settings.transcode && height < ownHeight * 0.9);
  const heights = [ownHeight, ...lower];
  const limit = choices.maxHeight ?? settings.maxVideoHeight ?? ownHeight;
  const height = heights.find((height) => height <= limit) ?? Math.min(...heights);

  return { audioTracks, audio, subtitles, subtitle, heights, height };
}
