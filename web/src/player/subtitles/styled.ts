import Ass from "assjs";
import { loadFonts } from "./fonts";

/** Prepares an ASS script, and returns the function that shows it until its result is called. */
export async function loadStyled(script: string, fileId: string, signal: AbortSignal) {
  // The renderer measures each font once, so they must all be there before it starts.
  const fonts = await loadFonts(fileId, signal);
  return (video: HTMLVideoElement, delay: number, container: HTMLElement) => {
    for (const font of fonts) document.fonts.add(font);
    const renderer = new Ass(script, video, { container });
    renderer.delay = delay;
    // It waits for this event, which a video that is already playing has sent before.
    if (!video.paused) video.dispatchEvent(new Event("playing"));
    return () => {
      renderer.destroy();
      for (const font of fonts) document.fonts.delete(font);
    };
  };
}
