import "./NowPlaying.css";
import { useMutation } from "@tanstack/react-query";
import { ArrowLeft, MonitorOff, MonitorPlay, SlidersHorizontal } from "lucide-react";
import { Link } from "wouter";
import type { LiveSessionFragment } from "../api/generated";
import { formatClock } from "../format";
import { paths } from "../paths";
import { InlineError, Loaded, Notice } from "../ui/states";
import { usePageTitle } from "../ui/usePageTitle";
import { openQueue } from "./open";
import { RemoteQueue } from "./RemoteQueue";
import { SessionCard } from "./SessionCard";
import { Transport } from "./Transport";
import { useNowPlaying } from "./useNowPlaying";
import { usePosition } from "./usePosition";

/** All sessions, or with `queueId` the remote control of one. */
export function NowPlayingPages({ queueId }: { queueId?: string }) {
  usePageTitle(queueId ? "Remote control" : "Now playing");
  const sessions = useNowPlaying();
  return (
    <div className="page narrow">
      <header className="with-icon">
        {queueId && (
          <Link className="icon-button" href={paths.nowPlaying} aria-label="All that is playing">
            <ArrowLeft />
          </Link>
        )}
        <h1>{queueId ? "Remote control" : "Now playing"}</h1>
      </header>
      <Loaded query={sessions}>
        {(all) =>
          queueId ? <Remote queueId={queueId} sessions={all} /> : <Sessions sessions={all} />
        }
      </Loaded>
    </div>
  );
}

function Sessions({ sessions }: { sessions: LiveSessionFragment[] }) {
  if (sessions.length === 0) {
    return (
      <Notice icon={MonitorPlay} title="Nothing is playing">
        What plays on your devices appears here, and so does what others share with you.
      </Notice>
    );
  }
  return sessions.map((session) => (
    <SessionCard
      key={session.playQueueId}
      session={session}
      action={
        session.controllable && (
          <Link className="button" href={paths.session(session.playQueueId)}>
            <SlidersHorizontal />
            Remote control
          </Link>
        )
      }
    >
      <Progress session={session} />
    </SessionCard>
  ));
}

function Progress({ session }: { session: LiveSessionFragment }) {
  const positionMs = usePosition(session);
  const durationMs = session.durationInMilliseconds ?? 0;
  return (
    <div className="transport-position">
      <span>{formatClock(positionMs / 1000)}</span>
      <span
        className="session-progress"
        style={{ "--filled": durationMs && positionMs / durationMs }}
      />
      <span>{formatClock(durationMs / 1000)}</span>
    </div>
  );
}

/** A host may let someone join a session that they cannot see until they have. */
function OutOfSight({ queueId }: { queueId: string }) {
  const join = useMutation({ mutationFn: () => openQueue(queueId, "follower") });
  const action = (
    <>
      <button type="button" className="button" onClick={() => join.mutate()}>
        Try to join
      </button>
      <InlineError error={join.error} />
    </>
  );
  return (
    <Notice icon={MonitorOff} title="This session cannot be seen" action={action}>
      It has ended, or its host keeps it private. If you were invited, you may still get in.
    </Notice>
  );
}

function Remote({ queueId, sessions }: { queueId: string; sessions: LiveSessionFragment[] }) {
  const session = sessions.find(({ playQueueId }) => playQueueId === queueId);
  if (!session) return <OutOfSight queueId={queueId} />;
  if (!session.controllable) {
    return (
      <SessionCard session={session}>
        <Progress session={session} />
        <small>To join or control this, ask {session.userName} to let you in.</small>
      </SessionCard>
    );
  }
  return (
    <>
      <SessionCard session={session}>
        <Transport session={session} />
      </SessionCard>
      <RemoteQueue session={session} />
    </>
  );
}
