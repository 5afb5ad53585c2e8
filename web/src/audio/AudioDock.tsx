import "./AudioDock.css";
import { X } from "lucide-react";
import { lazy, Suspense, useEffect } from "react";
import { IconButton } from "../ui/IconButton";
import { changeCurrentAudio, currentAudio, showProblem, useAudio } from "./current";
import { rememberedQueue } from "./remembered";

const PlayerBar = lazy(async () => ({ default: (await import("./PlayerBar")).PlayerBar }));

function reopenAfterReload() {
  const queue = rememberedQueue();
  if (!queue || currentAudio().player) return;
  import("./opening").then(({ reopenQueue }) => reopenQueue(queue)).catch(showProblem);
}

/** The foot of every page, which is empty and costs no code until something plays. */
export function AudioDock() {
  const player = useAudio(({ player }) => player);
  const problem = useAudio(({ problem }) => problem);
  useEffect(reopenAfterReload, []);
  return (
    <div className="audio-dock">
      {problem && (
        <div className="audio-problem">
          <p role="alert">{problem}</p>
          <IconButton
            icon={X}
            label="Dismiss"
            onClick={() => changeCurrentAudio({ problem: undefined })}
          />
        </div>
      )}
      <Suspense>{player && <PlayerBar player={player} />}</Suspense>
    </div>
  );
}
