import "./panels.css";
import { useRef } from "react";
import { joinKnown } from "../format";
import type { QueuePlayer } from "../together/QueuePlayer";
import { SessionMenu } from "../together/SessionMenu";
import { Failure, Loading } from "../ui/states";
import { BackLink } from "./BackLink";
import { Controls } from "./Controls";
import { DeliveryPanel } from "./DeliveryPanel";
import { toggleFullScreen } from "./fullScreen";
import { useObserved } from "./Observable";
import type { Playback } from "./Playback";
import { Prompts } from "./Prompts";
import type { Programme } from "./programme";
import type { Screening } from "./Screening";
import { ShortcutList } from "./ShortcutList";
import { Subtitles } from "./subtitles/Subtitles";
import { useIdle } from "./useIdle";
import { useMediaSession } from "./useMediaSession";
import { useShortcuts } from "./useShortcuts";

interface OverlayProps {
  screening: Screening;
  session: QueuePlayer | undefined;
  programme: Programme;
  playback: Playback;
}

/** Everything that lies over the picture. The controls fade while the viewer just watches. */
export function Overlay({ screening, session, programme, playback }: OverlayProps) {
  const state = useObserved(playback);
  const hidden = useIdle() && state.started && !state.paused && !state.failure;
  const pressedByMouse = useRef(false);
  useShortcuts(screening);
  useMediaSession(screening, programme, state);

  const { file } = state.clip;
  const { subtitle } = state.selection;
  return (
    <div className="player-overlay" data-hidden={hidden}>
      {subtitle && state.started && (
        <Subtitles
          key={subtitle.id}
          video={playback.video}
          fileId={file.id}
          subtitle={subtitle}
          delay={state.pictureDelay}
        />
      )}
      <div
        className="player-surface"
        aria-hidden
        onPointerDown={(event) => {
          // A click that closes a menu is not also meant to pause.
          const closesMenu = document.querySelector(":popover-open") !== null;
          pressedByMouse.current = event.pointerType === "mouse" && !closesMenu;
        }}
        // A tap only brings the controls back.
        onClick={() => pressedByMouse.current && playback.togglePlay()}
        onDoubleClick={toggleFullScreen}
      />
      <header className="player-top">
        <BackLink href={programme.detailsPath} />
        <div className="player-title">
          <h1>{programme.title}</h1>
          <p className="muted">{joinKnown([programme.subtitle, file.edition])}</p>
        </div>
        {session && <SessionMenu player={session} role={screening.role} />}
        <DeliveryPanel playback={playback} state={state} />
        <ShortcutList />
      </header>
      {state.waiting && <Loading />}
      {state.failure ? (
        <Failure
          title="This cannot be played"
          message={state.failure}
          onRetry={() => playback.retry()}
        />
      ) : (
        screening.role === "owner" && (
          <Prompts key={programme.id} screening={screening} state={state} />
        )
      )}
      {/* They stay after a failure, as another version, quality or episode may play. */}
      <Controls screening={screening} state={state} />
    </div>
  );
}
