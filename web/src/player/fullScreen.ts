import { useSyncExternalStore } from "react";

/** Goes full screen with the whole page, so that it lasts into the next episode. */
export function toggleFullScreen() {
  if (document.fullscreenElement) leaveFullScreen();
  else if (document.fullscreenEnabled) void document.documentElement.requestFullscreen();
  // An iPhone offers only its own full-screen player.
  else document.querySelector<IPhoneVideo>("video")?.webkitEnterFullscreen?.();
}

interface IPhoneVideo extends HTMLVideoElement {
  webkitEnterFullscreen?(): void;
}

export function leaveFullScreen() {
  if (document.fullscreenElement) void document.exitFullscreen();
}

function onFullScreenChange(listener: () => void) {
  document.addEventListener("fullscreenchange", listener);
  return () => document.removeEventListener("fullscreenchange", listener);
}

export function useIsFullScreen(): boolean {
  return useSyncExternalStore(onFullScreenChange, () => Boolean(document.fullscreenElement));
}
