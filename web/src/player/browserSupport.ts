import type { BrowserSupport } from "./deliveries";

// iPhones have only the managed kind, and older ones neither; those play HLS by themselves.
const scope: { MediaSource?: typeof MediaSource; ManagedMediaSource?: typeof MediaSource } = window;
const mediaSource = scope.MediaSource ?? scope.ManagedMediaSource;

export const hasMediaSource = mediaSource !== undefined;

const playsFile = (mimeType: string) =>
  document.createElement("video").canPlayType(mimeType) !== "";

export const browserSupport: BrowserSupport = {
  playsFile,
  playsStream: (mimeType) => mediaSource?.isTypeSupported(mimeType) ?? playsFile(mimeType),
};
