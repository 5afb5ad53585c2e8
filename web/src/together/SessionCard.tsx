import { useMutation } from "@tanstack/react-query";
import { MonitorDown, UsersRound } from "lucide-react";
import type { ReactNode } from "react";
import type { LiveSessionFragment } from "../api/generated";
import { useViewer } from "../auth/viewer";
import { Artwork, type Shape } from "../catalog/Artwork";
import { formatCount, joinKnown } from "../format";
import { InlineError } from "../ui/states";
import { thisDeviceId } from "./identity";
import { isVideo, moveHere, openSession } from "./open";

interface SessionCardProps {
  session: LiveSessionFragment;
  action?: ReactNode;
  children: ReactNode;
}

export function SessionCard({ session, action, children }: SessionCardProps) {
  const { artworkImageId: id, userName, deviceId, deviceName, followerCount, mediaType } = session;
  const title = session.title ?? "Untitled";
  const shape: Shape = isVideo(mediaType) ? "poster" : "square";
  const isHere = deviceId === thisDeviceId;
  return (
    <article className="card session-card" aria-label={title}>
      <Artwork
        picture={id ? { id, type: "COVER", blurHash: null } : undefined}
        name={title}
        shape={shape}
        width={160}
      />
      <header>
        <p className="eyebrow">{session.playState === "PLAYING" ? "Playing" : "Paused"}</p>
        <h2>{title}</h2>
        <small>
          {joinKnown([
            userName,
            isHere ? "This browser" : deviceName,
            followerCount > 0 && formatCount(followerCount, "follower"),
          ])}
        </small>
      </header>
      <div className="session-body">
        {children}
        <div className="actions">
          {session.controllable && !isHere && <WaysIn session={session} />}
          {action}
        </div>
      </div>
    </article>
  );
}

function WaysIn({ session }: { session: LiveSessionFragment }) {
  const isOwn = useViewer().id === session.userId;
  const enter = useMutation({
    mutationFn: (way: "follow" | "move") =>
      way === "move" ? moveHere(session) : openSession(session, "follower"),
  });
  return (
    <>
      <button type="button" className="button primary" onClick={() => enter.mutate("follow")}>
        <UsersRound />
        {isVideo(session.mediaType) ? "Watch together" : "Listen together"}
      </button>
      {isOwn && (
        <button
          type="button"
          className="button"
          aria-busy={enter.isPending}
          onClick={() => enter.mutate("move")}
        >
          <MonitorDown />
          Move here
        </button>
      )}
      <InlineError error={enter.error} />
    </>
  );
}
