import { type ReactNode, useCallback, useEffect, useRef, useSyncExternalStore } from "react";
import { useLocation } from "wouter";
import { Failure, Loading } from "../ui/states";
import { Controls } from "./Controls";
import { toggleFullScreen } from "./fullScreen";
import type { Playback } from "./Playback";
import type { Programme } from "./programme";
import { useIdle } from "./useIdle";
import { useShortcuts } from "./useShortcuts";

interface OverlayProps {
  playback: Playback;
  programme: Programme;
  backLink: ReactNode;
}

/** Everything that lies over the picture. It fades while the viewer just watches. */
export function Overlay({ playback, programme, backLink }: OverlayProps) {
  const subscribe = useCallback((notify: () => void) => playback.on("change", notify), [playback]);
  const state = useSyncExternalStore(subscribe, () => playback.state);
  const [, navigate] = useLocation();
  const hidden = useIdle() && state.started && !state.paused && !state.failure;
  const pressedByMouse = useRef(false);

  const { nextPath } = programme;
  const playNext = nextPath ? () => navigate(nextPath, { replace: true }) : undefined;
  useShortcuts(playback, playNext);
  useEffect(() => {
    if (state.ended) playNext?.();
  });

  return (
    <div className="player-overlay" data-hidden={hidden}>
      <div
        className="player-surface"
        aria-hidden
        onPointerDown={(event) => {
          pressedByMouse.current = event.pointerType === "mouse";
        }}
        // A tap only brings the controls back.
        onClick={() => pressedByMouse.current && playback.togglePlay()}
        onDoubleClick={toggleFullScreen}
      />
      <header className="player-top">
        {backLink}
        <div>
          <h1>{programme.title}</h1>
          <p className="muted">{programme.subtitle}</p>
        </div>
      </header>
      {state.waiting && <Loading />}
      {state.failure ? (
        <Failure
          title="This cannot be played"
          message={state.failure}
          onRetry={() => playback.retry()}
        />
      ) : (
        <Controls playback={playback} state={state} onNext={playNext} />
      )}
    </div>
  );
}
