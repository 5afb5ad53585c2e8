import { Captions, Gauge, Languages, SlidersHorizontal } from "lucide-react";
import { useId } from "react";
import { formatCount, formatSize, joinKnown } from "../format";
import { Choice } from "../ui/fields";
import { Menu } from "../ui/Menu";
import type { PlaybackState } from "./Playback";
import type { WatchedVersion } from "./programme";
import type { Screening } from "./Screening";
import { SPEEDS } from "./shortcuts";
import { codecName, type Subtitle } from "./tracks";
import { streamsOf } from "./versions";

interface OptionsProps<Option> {
  legend: string;
  options: Option[];
  selected: Option | undefined;
  labelOf: (option: Option) => string;
  onSelect: (option: Option) => void;
}

/** Appears only when there is something to choose. */
function Options<Option>({ legend, options, selected, labelOf, onSelect }: OptionsProps<Option>) {
  const name = useId();
  if (options.length < 2) return null;
  return (
    <fieldset className="player-choices">
      <legend>{legend}</legend>
      {options.map((option, index) => (
        <Choice
          // biome-ignore lint/suspicious/noArrayIndexKey: two tracks can have the same label
          key={index}
          type="radio"
          name={name}
          label={labelOf(option)}
          checked={option === selected}
          onChange={() => onSelect(option)}
        />
      ))}
    </fieldset>
  );
}

function versionLabel({ clips }: WatchedVersion): string {
  const { file } = clips[0];
  const [video] = streamsOf(file, "VIDEO");
  return joinKnown([
    file.edition,
    video && `${video.height}p ${codecName(video.codecName)}`,
    clips.length > 1 ? formatCount(clips.length, "part") : formatSize(file.size),
  ]);
}

export function ChoiceMenus({ screening, state }: { screening: Screening; state: PlaybackState }) {
  const { playback, programme } = screening.state;
  const { subtitles, subtitle, audioTracks, audio, heights, height } = state.selection;
  const isOwnHeight = (option: number) => option === heights[0];
  return (
    <>
      {subtitles.length > 0 && (
        <Menu label="Subtitles" icon={Captions}>
          <Options<Subtitle | "off">
            legend="Subtitles"
            options={["off", ...subtitles]}
            selected={subtitle ?? "off"}
            labelOf={(option) => (option === "off" ? "Off" : option.label)}
            onSelect={(option) => playback.choose({ subtitle: option })}
          />
        </Menu>
      )}
      {audioTracks.length > 1 && (
        <Menu label="Audio" icon={Languages}>
          <Options
            legend="Audio"
            options={audioTracks}
            selected={audio}
            labelOf={({ label }) => label}
            onSelect={(option) => playback.choose({ audio: option })}
          />
        </Menu>
      )}
      {(heights.length > 1 || programme.versions.length > 1) && (
        <Menu label="Quality and version" icon={SlidersHorizontal}>
          <Options
            legend="Quality"
            options={heights}
            selected={height}
            labelOf={(option) => (isOwnHeight(option) ? `Original (${option}p)` : `${option}p`)}
            onSelect={(option) =>
              playback.choose({ maxHeight: isOwnHeight(option) ? Infinity : option })
            }
          />
          <Options
            legend="Version"
            options={programme.versions}
            selected={playback.version}
            labelOf={versionLabel}
            onSelect={(version) => screening.setVersion(version)}
          />
        </Menu>
      )}
      <Menu label="Speed" icon={Gauge}>
        <Options
          legend="Speed"
          options={SPEEDS}
          selected={state.speed}
          labelOf={(speed) => (speed === 1 ? "Normal" : `${speed}×`)}
          onSelect={(speed) => playback.setSpeed(speed)}
        />
      </Menu>
    </>
  );
}
