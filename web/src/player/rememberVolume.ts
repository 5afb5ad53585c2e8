const STORAGE_KEY = "playhouse.volume";

/** Gives a new video element the loudness that the last one was left at. */
export function rememberVolume(video: HTMLVideoElement) {
  const saved = Number(localStorage.getItem(STORAGE_KEY));
  if (saved > 0 && saved <= 1) video.volume = saved;
  video.onvolumechange = () => localStorage.setItem(STORAGE_KEY, String(video.volume));
}
