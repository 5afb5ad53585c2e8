import { toggleFullScreen } from "./fullScreen";
import type { Playback } from "./Playback";
import { togglePictureInPicture } from "./pictureInPicture";
import type { Screening } from "./Screening";
import { currentSegment } from "./segments";

export const SKIP_SECONDS = 10;
export const SPEEDS = [0.5, 0.75, 1, 1.25, 1.5, 1.75, 2];
export const SHORTCUT_LIST_ID = "player-shortcuts";
const VOLUME_STEP = 0.1;

interface Shortcut {
  /** As `KeyboardEvent.key` has them, in lower case. */
  keys: string[];
  /** As the list of keys shows them. */
  shown: string[];
  label: string;
  run(playback: Playback, key: string, screening: Screening): void;
}

/** The one after the current one. After the last comes none. */
const after = <Item>(items: Item[], current: Item | undefined) =>
  items[current === undefined ? 0 : items.indexOf(current) + 1];

export const shortcuts: Shortcut[] = [
  {
    keys: [" ", "k"],
    shown: ["Space", "K"],
    label: "Play or pause",
    run: (playback) => playback.togglePlay(),
  },
  {
    keys: ["arrowleft", "j"],
    shown: ["←", "J"],
    label: `Back ${SKIP_SECONDS} seconds`,
    run: (playback) => playback.skip(-SKIP_SECONDS),
  },
  {
    keys: ["arrowright", "l"],
    shown: ["→", "L"],
    label: `Forward ${SKIP_SECONDS} seconds`,
    run: (playback) => playback.skip(SKIP_SECONDS),
  },
  {
    keys: [..."0123456789"],
    shown: ["0–9"],
    label: "Go to that many tenths",
    run: (playback, key) => playback.seek((playback.state.duration * Number(key)) / 10),
  },
  {
    keys: ["s"],
    shown: ["S"],
    label: "Skip the intro or credits",
    run(playback, _, screening) {
      const segment = currentSegment(playback.state, screening.state.programme.episodeId);
      if (segment) playback.seek(segment.end);
    },
  },
  {
    keys: ["p", "n"],
    shown: ["P", "N"],
    label: "Previous or next",
    run: (_, key, screening) => screening.move(key === "n" ? 1 : -1),
  },
  {
    keys: ["arrowup", "arrowdown"],
    shown: ["↑", "↓"],
    label: "Volume",
    run: (playback, key) =>
      playback.setVolume(playback.state.volume + (key === "arrowup" ? VOLUME_STEP : -VOLUME_STEP)),
  },
  { keys: ["m"], shown: ["M"], label: "Mute", run: (playback) => playback.toggleMute() },
  {
    keys: ["c"],
    shown: ["C"],
    label: "Next subtitles",
    run(playback) {
      const { subtitles, subtitle } = playback.state.selection;
      playback.choose({ subtitle: after(subtitles, subtitle) ?? "off" });
    },
  },
  {
    keys: ["a"],
    shown: ["A"],
    label: "Next audio track",
    run(playback) {
      const { audioTracks, audio } = playback.state.selection;
      playback.choose({ audio: after(audioTracks, audio) ?? audioTracks[0] });
    },
  },
  {
    keys: ["<", ">"],
    shown: ["<", ">"],
    label: "Slower or faster",
    run(playback, key) {
      const { speed } = playback.state;
      playback.setSpeed(SPEEDS[SPEEDS.indexOf(speed) + (key === ">" ? 1 : -1)] ?? speed);
    },
  },
  { keys: ["f"], shown: ["F"], label: "Full screen", run: toggleFullScreen },
  {
    keys: ["i"],
    shown: ["I"],
    label: "Picture in picture",
    run: (playback) => togglePictureInPicture(playback.video),
  },
  {
    keys: ["?"],
    shown: ["?"],
    label: "This list",
    run: () => document.getElementById(SHORTCUT_LIST_ID)?.togglePopover(),
  },
];
