import Hls, { type ErrorData, type Level, type LoadPolicy, type MediaPlaylist } from "hls.js";
import workerPath from "hls.js/dist/hls.worker.js?url";
import { UNREACHABLE_MESSAGE } from "../api/request";
import { formatLanguage } from "../format";
import type { Menus, SourceRequest } from "./source";

const AUTOMATIC = -1;

/** The server holds a request until ffmpeg has the answer, so a slow reply is no failure. */
const patientPolicy: LoadPolicy = {
  default: {
    maxTimeToFirstByteMs: 125_000,
    maxLoadTimeMs: 180_000,
    timeoutRetry: { maxNumRetry: 1, retryDelayMs: 0, maxRetryDelayMs: 0 },
    errorRetry: { maxNumRetry: 2, retryDelayMs: 1000, maxRetryDelayMs: 4000 },
  },
};

const isCopied = (level: Level) => level.uri.includes("video_copy");

export function attachHls(url: string, request: SourceRequest) {
  const { video, signal } = request;
  const hls = new Hls({
    workerPath,
    autoStartLoad: false,
    backBufferLength: 60,
    manifestLoadPolicy: patientPolicy,
    playlistLoadPolicy: patientPolicy,
    fragLoadPolicy: patientPolicy,
  });
  const announceMenus = () => request.onMenus(menusOf(hls, announceMenus));

  hls.on(Hls.Events.MANIFEST_PARSED, () => {
    // Copied video is the best picture and costs the server least, so it is held, not adapted.
    const copied = hls.levels.findIndex(isCopied);
    hls.startLevel = copied >= 0 ? copied : hls.levels.length - 1;
    if (copied >= 0) hls.loadLevel = copied;
    hls.startLoad(request.startAt);
    announceMenus();
  });
  hls.once(Hls.Events.AUDIO_TRACKS_UPDATED, () => {
    if (request.audioTrack !== undefined && hls.audioTracks[request.audioTrack]) {
      hls.audioTrack = request.audioTrack;
    }
  });
  hls.on(Hls.Events.AUDIO_TRACK_SWITCHING, announceMenus);
  hls.on(Hls.Events.ERROR, (_, error) => {
    if (!error.fatal) return;
    if (error.type === Hls.ErrorTypes.NETWORK_ERROR) request.onFailure(causeOf(error));
    else request.onUndecodable();
  });
  video.addEventListener("error", request.onUndecodable, { signal });
  signal.addEventListener("abort", () => hls.destroy());

  hls.loadSource(url);
  hls.attachMedia(video);
}

function menusOf(hls: Hls, onChange: () => void): Menus {
  const levels = hls.levels.map((level, id) => ({
    id,
    label: isCopied(level) ? "Original" : `${level.height}p`,
  }));
  // Variants that differ only in their audio encoding are one choice to a viewer.
  const qualities = levels
    .filter(({ id, label }) => levels.find((level) => level.label === label)?.id === id)
    .reverse();

  return {
    audio: {
      options: hls.audioTracks.map((track, id) => ({ id, label: audioLabel(track) })),
      selected: hls.audioTrack,
      select(id) {
        hls.audioTrack = id;
      },
    },
    quality: {
      options: qualities.length > 1 ? [{ id: AUTOMATIC, label: "Automatic" }, ...qualities] : [],
      selected: hls.manualLevel,
      select(id) {
        hls.nextLevel = id;
        onChange();
      },
    },
  };
}

/** A track without a title is named after its language tag. */
function audioLabel({ name, lang }: MediaPlaylist): string {
  return name === lang ? (formatLanguage(lang) ?? "Unknown language") : name;
}

function causeOf({ networkDetails, response, error }: ErrorData): string {
  if (response?.code === 0) return UNREACHABLE_MESSAGE;
  const body: unknown = networkDetails instanceof XMLHttpRequest && networkDetails.response;
  try {
    const problem = JSON.parse(
      body instanceof ArrayBuffer ? new TextDecoder().decode(body) : `${body}`,
    );
    return problem.detail ?? error.message;
  } catch {
    return error.message;
  }
}
