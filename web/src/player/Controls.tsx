import "./Controls.css";
import {
  FastForward,
  Maximize,
  Minimize,
  Pause,
  PictureInPicture2,
  Play,
  Rewind,
  SkipBack,
  SkipForward,
  Volume2,
  VolumeX,
} from "lucide-react";
import { IconButton } from "../ui/IconButton";
import { ChoiceMenus } from "./ChoiceMenus";
import { toggleFullScreen, useIsFullScreen } from "./fullScreen";
import type { PlaybackState } from "./Playback";
import { hasPictureInPicture, togglePictureInPicture } from "./pictureInPicture";
import type { Screening } from "./Screening";
import { SeekBar } from "./SeekBar";
import { SKIP_SECONDS } from "./shortcuts";

export function Controls({ screening, state }: { screening: Screening; state: PlaybackState }) {
  const { playback } = screening.state;
  const [previous, next] = [screening.neighbour(-1), screening.neighbour(1)];
  const noun = (previous ?? next)?.episodeId ? "episode" : "film";
  const fullScreen = useIsFullScreen();
  const loudness = state.muted ? 0 : state.volume;
  return (
    <div className="player-controls">
      <SeekBar playback={playback} state={state} />
      <div className="player-buttons">
        {(previous || next) && (
          <IconButton
            icon={SkipBack}
            label={`Previous ${noun}`}
            disabled={!previous}
            onClick={() => screening.move(-1)}
          />
        )}
        <IconButton
          icon={Rewind}
          label={`Rewind ${SKIP_SECONDS} seconds`}
          onClick={() => playback.skip(-SKIP_SECONDS)}
        />
        <IconButton
          className="icon-button solid"
          icon={state.paused ? Play : Pause}
          label={state.paused ? "Play" : "Pause"}
          onClick={() => playback.togglePlay()}
        />
        <IconButton
          icon={FastForward}
          label={`Skip ${SKIP_SECONDS} seconds`}
          onClick={() => playback.skip(SKIP_SECONDS)}
        />
        {(previous || next) && (
          <IconButton
            icon={SkipForward}
            label={`Next ${noun}`}
            disabled={!next}
            onClick={() => screening.move(1)}
          />
        )}
        <div className="player-sound wide-only">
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
          <ChoiceMenus screening={screening} state={state} />
          {hasPictureInPicture() && (
            <IconButton
              icon={PictureInPicture2}
              label="Picture in picture"
              onClick={() => togglePictureInPicture(playback.video)}
            />
          )}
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
