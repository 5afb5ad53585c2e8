import Hls, { type ErrorData, type Level, type LoadPolicy } from "hls.js";
import workerPath from "hls.js/dist/hls.worker.js?url";
import type { StreamDelivery } from "./deliveries";
import { problemDetail } from "./serverFiles";
import type { Fault, SourceRequest } from "./source";

/** The server holds a request until ffmpeg has the answer, so a slow reply is no failure. */
const patientPolicy: LoadPolicy = {
  default: {
    maxTimeToFirstByteMs: 125_000,
    maxLoadTimeMs: 180_000,
    timeoutRetry: { maxNumRetry: 1, retryDelayMs: 0, maxRetryDelayMs: 0 },
    errorRetry: { maxNumRetry: 2, retryDelayMs: 1000, maxRetryDelayMs: 4000 },
  },
};

/** The timestamp that position zero has in every stream, in seconds. */
const FIRST_TIMESTAMP = 1.48;

const isCopied = (level: Level) => level.uri.includes("video_copy");

export function attachHls(url: string, delivery: StreamDelivery, request: SourceRequest) {
  const { video, signal } = request;
  const hls = new Hls({
    workerPath,
    autoStartLoad: false,
    backBufferLength: 60,
    manifestLoadPolicy: patientPolicy,
    playlistLoadPolicy: patientPolicy,
    fragLoadPolicy: patientPolicy,
    // The player shows subtitles itself, and these would clear and hide its text track.
    timelineController: undefined,
    subtitleTrackController: undefined,
    subtitleStreamController: undefined,
  });

  hls.on(Hls.Events.MANIFEST_PARSED, () => {
    // Copied video is the best picture and costs the server least, so it is held, not adapted.
    const copied = hls.levels.findIndex(isCopied);
    if (copied >= 0) {
      hls.startLevel = copied;
      hls.loadLevel = copied;
    } else {
      const fitting = hls.levels.findLastIndex(({ height }) => height <= delivery.maxHeight);
      hls.autoLevelCapping = Math.max(fitting, 0);
      hls.startLevel = hls.autoLevelCapping;
      if (delivery.copiesVideo) request.onCopyRefused();
    }
    hls.startLoad(request.startAt);
  });
  hls.once(Hls.Events.AUDIO_TRACKS_UPDATED, () => {
    if (hls.audioTracks[delivery.audioTrack]) hls.audioTrack = delivery.audioTrack;
  });
  // hls.js starts the clock at the first sample it meets, which can be a few frames early.
  hls.on(Hls.Events.INIT_PTS_FOUND, (_, { initPTS, timescale }) =>
    request.onPictureDelay(FIRST_TIMESTAMP - initPTS / timescale),
  );
  hls.on(Hls.Events.ERROR, (_, error) => {
    if (error.fatal) request.onFault(faultOf(error));
  });
  video.addEventListener("error", () => request.onFault({ kind: "undecodable" }), { signal });
  signal.addEventListener("abort", () => hls.destroy());

  hls.loadSource(url);
  hls.attachMedia(video);
}

function faultOf({ type, networkDetails }: ErrorData): Fault {
  if (type !== Hls.ErrorTypes.NETWORK_ERROR) return { kind: "undecodable" };
  const body: unknown = networkDetails instanceof XMLHttpRequest && networkDetails.response;
  const message = problemDetail(
    body instanceof ArrayBuffer ? new TextDecoder().decode(body) : `${body}`,
  );
  return message ? { kind: "refused", message } : { kind: "interrupted" };
}
