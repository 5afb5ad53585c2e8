import "./Controls.css";
import {
  FastForward,
  Languages,
  Maximize,
  Minimize,
  Pause,
  Play,
  Rewind,
  SkipForward,
  SlidersHorizontal,
  Volume2,
  VolumeX,
} from "lucide-react";
import { IconButton } from "../ui/IconButton";
import { toggleFullScreen, useIsFullScreen } from "./fullScreen";
import { MenuButton } from "./MenuButton";
import type { Playback, PlaybackState } from "./Playback";
import { SeekBar } from "./SeekBar";
import { SKIP_SECONDS } from "./useShortcuts";

interface ControlsProps {
  playback: Playback;
  state: PlaybackState;
  onNext: (() => void) | undefined;
}

export function Controls({ playback, state, onNext }: ControlsProps) {
  const fullScreen = useIsFullScreen();
  const loudness = state.muted ? 0 : state.volume;
  return (
    <div className="player-controls">
      <SeekBar state={state} onSeek={(position) => playback.seek(position)} />
      <div className="player-buttons">
        <IconButton
          className="icon-button solid"
          icon={state.paused ? Play : Pause}
          label={state.paused ? "Play" : "Pause"}
          onClick={() => playback.togglePlay()}
        />
        <IconButton
          icon={Rewind}
          label={`Rewind ${SKIP_SECONDS} seconds`}
          onClick={() => playback.skip(-SKIP_SECONDS)}
        />
        <IconButton
          icon={FastForward}
          label={`Skip ${SKIP_SECONDS} seconds`}
          onClick={() => playback.skip(SKIP_SECONDS)}
        />
        <div className="player-sound">
          <IconButton
            icon={state.muted ? VolumeX : Volume2}
            label={state.muted ? "Unmute" : "Mute"}
            onClick={() => playback.toggleMute()}
          />
          <input
            type="range"
            className="slider volume"
            aria-label="Volume"
            max={1}
            step={0.05}
            value={loudness}
            style={{ "--filled": loudness }}
            onChange={(event) => playback.setVolume(event.target.valueAsNumber)}
          />
        </div>
        <div className="player-options">
          {onNext && <IconButton icon={SkipForward} label="Next episode" onClick={onNext} />}
          <MenuButton icon={Languages} label="Audio" menu={state.menus.audio} />
          <MenuButton icon={SlidersHorizontal} label="Quality" menu={state.menus.quality} />
          <IconButton
            icon={fullScreen ? Minimize : Maximize}
            label={fullScreen ? "Leave full screen" : "Full screen"}
            onClick={toggleFullScreen}
          />
        </div>
      </div>
    </div>
  );
}
