import { hlsUrl, originalUrl } from "../api/media";
import { hasMediaSource } from "./browserSupport";
import { type Delivery, type StreamDelivery, variantsOf } from "./deliveries";

/** Why a source stopped. Only a refusal is sure not to come from a lost connection. */
export type Fault = { kind: "undecodable" | "interrupted" } | { kind: "refused"; message: string };

export interface SourceRequest {
  video: HTMLVideoElement;
  /** Seconds into the file. */
  startAt: number;
  /** Detaches the source. */
  signal: AbortSignal;
  /** The server encodes the video, although a copy was asked for. */
  onCopyRefused(): void;
  /** The picture comes this many seconds later on the element's clock than in the file. */
  onPictureDelay(seconds: number): void;
  onFault(fault: Fault): void;
}

function streamUrl(fileId: string, delivery: StreamDelivery) {
  const { burnedSubtitle } = delivery;
  const master = hlsUrl(fileId, variantsOf(delivery));
  const burn = burnedSubtitle === undefined ? "" : `&burnSubtitle=${burnedSubtitle}`;
  // This format leaves subtitles out of the stream. The player loads them, as for an original.
  return `${master}&subtitleFormat=SRT${burn}`;
}

/** Feeds one file to a video element. */
export async function attachSource(fileId: string, delivery: Delivery, request: SourceRequest) {
  if (delivery.kind === "original") return attachNatively(originalUrl(fileId), request);
  const url = streamUrl(fileId, delivery);
  if (!hasMediaSource) return attachNatively(url, request);

  const { attachHls } = await import("./hlsSource");
  if (!request.signal.aborted) attachHls(url, delivery, request);
}

function attachNatively(url: string, { video, startAt, signal, onFault }: SourceRequest) {
  function begin() {
    // A video codec that the browser lacks raises no error: the sound plays alone.
    if (video.videoWidth === 0) onFault({ kind: "undecodable" });
    else if (startAt > 0) video.currentTime = startAt;
  }
  // The element does not pass on a refusal. If the server is the cause, HLS will name it.
  function fail() {
    const isNetwork = video.error?.code === MediaError.MEDIA_ERR_NETWORK;
    onFault({ kind: isNetwork ? "interrupted" : "undecodable" });
  }
  video.addEventListener("loadedmetadata", begin, { signal, once: true });
  video.addEventListener("error", fail, { signal });
  signal.addEventListener("abort", () => {
    video.removeAttribute("src");
    video.load();
  });
  video.src = url;
}
