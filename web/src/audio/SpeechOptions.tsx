import { Check, Gauge, Minus, Moon, MoonStar } from "lucide-react";
import { formatClock } from "../format";
import { Menu, MenuItem } from "../ui/Menu";
import type { AudioPlayer } from "./AudioPlayer";
import { usePlayerState } from "./usePlayerState";

const SPEEDS = [0.75, 1, 1.25, 1.5, 1.75, 2, 2.5, 3];
const SLEEP_MINUTES = [5, 15, 30, 45, 60];

/** Speed and the sleep timer, for audiobooks and podcasts. */
export function SpeechOptions({ player }: { player: AudioPlayer }) {
  const speed = usePlayerState(player, "speed");
  const sleepAt = usePlayerState(player, "sleepAt");
  const { isSpoken } = usePlayerState(player, "entry");
  if (!isSpoken || player.programme.role === "follower") return null;
  return (
    <>
      <Menu label="Speed" icon={Gauge}>
        {SPEEDS.map((choice) => (
          <MenuItem
            key={choice}
            icon={choice === speed ? Check : Minus}
            label={`${choice}×`}
            aria-pressed={choice === speed}
            onClick={() => player.setLevel("speed", choice)}
          />
        ))}
      </Menu>
      {speed !== 1 && <span className="audio-setting">{speed}×</span>}
      <Menu label="Sleep timer" icon={sleepAt ? MoonStar : Moon}>
        {SLEEP_MINUTES.map((minutes) => (
          <MenuItem
            key={minutes}
            icon={Moon}
            label={`In ${minutes} minutes`}
            onClick={() => player.setSleep(Date.now() + minutes * 60_000)}
          />
        ))}
        <MenuItem
          icon={Moon}
          label="At the end of this one"
          onClick={() => player.setSleep("end")}
        />
        {sleepAt && (
          <MenuItem icon={Minus} label="Turn off" onClick={() => player.setSleep(undefined)} />
        )}
      </Menu>
      {sleepAt && <TimeUntilSleep player={player} sleepAt={sleepAt} />}
    </>
  );
}

function TimeUntilSleep({ player, sleepAt }: { player: AudioPlayer; sleepAt: number | "end" }) {
  const time = usePlayerState(player, "time");
  const { entry, speed } = player.state;
  const seconds = sleepAt === "end" ? (entry.end - time) / speed : (sleepAt - Date.now()) / 1000;
  return (
    <span className="audio-setting" role="timer" aria-label="Time until sleep">
      {formatClock(seconds)}
    </span>
  );
}
