import { type ReactNode, useEffect, useRef, useState } from "react";
import { usePageTitle } from "../ui/usePageTitle";
import { Overlay } from "./Overlay";
import { Playback } from "./Playback";
import type { Programme } from "./programme";
import { rememberVolume } from "./rememberVolume";
import { reportProgress } from "./reportProgress";

export function Player({ programme, backLink }: { programme: Programme; backLink: ReactNode }) {
  const video = useRef<HTMLVideoElement>(null);
  const [playback, setPlayback] = useState<Playback>();
  usePageTitle(programme.title);

  useEffect(() => {
    if (!video.current) return;
    rememberVolume(video.current);
    const { version, startAt, queue } = programme;
    const started = new Playback(video.current, version, startAt);
    const stopReporting = queue && reportProgress(started, queue, version);
    setPlayback(started);
    return () => {
      stopReporting?.();
      started.stop();
    };
  }, [programme]);

  return (
    <>
      {/* biome-ignore lint/a11y/useMediaCaption: captions are the media file's, not the page's */}
      <video ref={video} playsInline preload="auto" />
      {playback && <Overlay playback={playback} programme={programme} backLink={backLink} />}
    </>
  );
}
