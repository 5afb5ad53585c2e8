import "./NowPlaying.css";
import { ArrowLeft, MonitorOff, MonitorPlay, SlidersHorizontal } from "lucide-react";
import { Link } from "wouter";
import type { LiveSessionFragment } from "../api/generated";
import { formatClock } from "../format";
import { paths } from "../paths";
import { Loaded, Notice } from "../ui/states";
import { usePageTitle } from "../ui/usePageTitle";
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
          queueId ? (
            <Remote session={all.find(({ playQueueId }) => playQueueId === queueId)} />
          ) : (
            <Sessions sessions={all} />
          )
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

function Remote({ session }: { session: LiveSessionFragment | undefined }) {
  if (!session) {
    return (
      <Notice icon={MonitorOff} title="This session is not playing">
        It has ended, or is not shared with you. If it starts again, it appears here.
      </Notice>
    );
  }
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
