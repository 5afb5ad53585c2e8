export const hasPictureInPicture = () => Boolean(document.pictureInPictureEnabled);

export function leavePictureInPicture() {
  if (document.pictureInPictureElement) void document.exitPictureInPicture();
}

export function togglePictureInPicture(video: HTMLVideoElement) {
  if (document.pictureInPictureElement) leavePictureInPicture();
  // It is refused until the video has a size, and pressing again then works.
  else if (hasPictureInPicture()) video.requestPictureInPicture().catch(() => undefined);
}
