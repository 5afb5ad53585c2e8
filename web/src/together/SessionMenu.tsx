import { LogOut, UsersRound } from "lucide-react";
import { DialogButton } from "../ui/DialogButton";
import { Loaded } from "../ui/states";
import { DevicePicker } from "./DevicePicker";
import { Invitation } from "./Invitation";
import { handOff } from "./lead";
import type { QueuePlayer, Role } from "./QueuePlayer";
import { Transport } from "./Transport";
import { useNowPlaying } from "./useNowPlaying";

/** A player's button for parties and hand-off. */
export function SessionMenu({ player, role }: { player: QueuePlayer; role: Role }) {
  return (
    <DialogButton icon={UsersRound} label="Play together" iconOnly>
      {() => (role === "owner" ? <Hosting player={player} /> : <Following player={player} />)}
    </DialogButton>
  );
}

function Hosting({ player }: { player: QueuePlayer }) {
  return (
    <>
      <Invitation queueId={player.queueId} />
      <h3>Carry on with another device</h3>
      <DevicePicker onPick={({ deviceId }) => handOff(player, deviceId)} />
    </>
  );
}

function Following({ player }: { player: QueuePlayer }) {
  return (
    <>
      <Loaded query={useNowPlaying()}>
        {(sessions) => {
          const session = sessions.find(({ playQueueId }) => playQueueId === player.queueId);
          if (!session) return <p className="muted">The host cannot be seen at the moment.</p>;
          return (
            <>
              <p className="muted">
                You are in step with {session.userName}. These controls act for everyone; your
                player’s own pause is for you alone.
              </p>
              <Transport session={session} />
            </>
          );
        }}
      </Loaded>
      <button type="button" className="button" onClick={() => player.stop()}>
        <LogOut />
        Leave
      </button>
    </>
  );
}
