import { hlsUrl } from "../api/media";

interface StreamRequest {
  element: HTMLAudioElement;
  startAt: number;
  signal: AbortSignal;
  onFailure(): void;
}

/** Has the server turn a file that the browser cannot decode into AAC. */
export async function attachStream(fileId: string, request: StreamRequest) {
  const { element, startAt, signal, onFailure } = request;
  const url = hlsUrl(fileId, { direct: false, transcode: true });
  const { default: Hls } = await import("hls.js");
  if (signal.aborted) return;
  if (!Hls.isSupported()) {
    element.src = url;
    element.currentTime = startAt;
    return;
  }
  const hls = new Hls({ enableWorker: false, startPosition: startAt, backBufferLength: 60 });
  hls.on(Hls.Events.ERROR, (_, { fatal }) => fatal && onFailure());
  signal.addEventListener("abort", () => hls.destroy());
  hls.attachMedia(element);
  hls.loadSource(url);
}
