import { useEffect, useRef, useState } from "react";
import { navigate } from "wouter/use-browser-location";
import { pauseAudio } from "../audio/commands";
import type { QueuePlayer } from "../together/QueuePlayer";
import { joinSession } from "../together/session";
import { usePageTitle } from "../ui/usePageTitle";
import { asQueuePlayer } from "./asQueuePlayer";
import type { Bill, WatchTarget } from "./bill";
import { useObserved } from "./Observable";
import { Overlay } from "./Overlay";
import { leavePictureInPicture } from "./pictureInPicture";
import { rememberVolume } from "./rememberVolume";
import { Screening } from "./Screening";
import { useCurrentAddress } from "./visit";

interface PlayerProps {
  bill: Bill;
  target: WatchTarget;
  visit: number;
}

interface Running {
  screening: Screening;
  /** An extra has no queue, and so no session. */
  session: QueuePlayer | undefined;
}

export function Player({ bill, target, visit }: PlayerProps) {
  const video = useRef<HTMLVideoElement>(null);
  const [running, setRunning] = useState<Running>();
  const role = target.follow ? "follower" : "owner";

  useEffect(() => {
    if (!video.current) return;
    pauseAudio();
    rememberVolume(video.current);
    const screening = new Screening(video.current, bill, role);
    const close = () => navigate(screening.state.programme.detailsPath, { replace: true });
    const session = bill.queueId ? asQueuePlayer(screening, bill.queueId, close) : undefined;
    const leaveSession = session && joinSession(session, role);
    setRunning({ screening, session });
    return () => {
      leaveSession?.();
      leavePictureInPicture();
      screening.stop();
    };
  }, [bill, role]);

  return (
    <>
      {/* biome-ignore lint/a11y/useMediaCaption: the chosen subtitles are added as a track */}
      <video ref={video} playsInline preload="auto" />
      {running && <CurrentProgramme {...running} target={target} visit={visit} />}
    </>
  );
}

function CurrentProgramme({ target, visit, ...running }: Running & Omit<PlayerProps, "bill">) {
  const state = useObserved(running.screening);
  usePageTitle(state.programme.title);
  useCurrentAddress(visit, target, state);
  return <Overlay {...running} programme={state.programme} playback={state.playback} />;
}
