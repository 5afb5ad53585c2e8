import { hlsUrl, originalUrl } from "../api/media";
import { hasMediaSource } from "./browserSupport";
import type { Delivery } from "./deliveries";

/** A choice that a stream offers, such as its audio tracks. */
export interface Menu {
  options: { id: number; label: string }[];
  selected: number;
  select(id: number): void;
}

export interface Menus {
  audio?: Menu;
  quality?: Menu;
}

export interface SourceRequest {
  video: HTMLVideoElement;
  /** Seconds into the file. */
  startAt: number;
  audioTrack: number | undefined;
  /** Detaches the source. */
  signal: AbortSignal;
  onMenus(menus: Menus): void;
  /** The browser cannot decode this delivery; another may do. */
  onUndecodable(): void;
  /** Nothing can be delivered, for this reason. */
  onFailure(message: string): void;
}

/** Feeds one file to a video element. */
export async function attachSource(fileId: string, delivery: Delivery, request: SourceRequest) {
  if (delivery.kind === "original") return attachNatively(originalUrl(fileId), request);
  const url = hlsUrl(fileId, delivery);
  if (!hasMediaSource) return attachNatively(url, request);

  const { attachHls } = await import("./hlsSource");
  if (!request.signal.aborted) attachHls(url, request);
}

function attachNatively(url: string, request: SourceRequest) {
  const { video, startAt, signal, onMenus, onUndecodable } = request;
  // The part before this one may have been a stream, whose choices ended with it.
  onMenus({});

  function begin() {
    // A video codec that the browser lacks raises no error: the sound plays alone.
    if (video.videoWidth === 0) onUndecodable();
    else if (startAt > 0) video.currentTime = startAt;
  }
  video.addEventListener("loadedmetadata", begin, { signal, once: true });
  // The element does not say why it failed. If the server is the cause, HLS will name it.
  video.addEventListener("error", onUndecodable, { signal });
  signal.addEventListener("abort", () => {
    video.removeAttribute("src");
    video.load();
  });
  video.src = url;
}
