import "./ThisDevice.css";
import { X } from "lucide-react";
import { useEffect, useLayoutEffect } from "react";
import { useIsConnectionLost } from "../api/live";
import { useViewer } from "../auth/viewer";
import { IconButton } from "../ui/IconButton";
import { useAnnouncement, withdraw } from "./announcement";
import { actAsDevice } from "./device";
import { openOutbox } from "./outbox";

/** Makes this browser one of the viewer's devices, and says what others have it do. */
export function ThisDevice() {
  const { id } = useViewer();
  const isLost = useIsConnectionLost();
  const announcement = useAnnouncement();
  useLayoutEffect(() => openOutbox(id), [id]);
  // Starting afresh when the connection returns sends at once what was kept.
  useEffect(() => (id && !isLost ? actAsDevice() : undefined), [id, isLost]);

  return (
    <div aria-live="polite">
      {announcement && (
        <div className="announcement">
          <p>{announcement.text}</p>
          {announcement.action && (
            <button type="button" className="button primary" onClick={announcement.action.run}>
              {announcement.action.label}
            </button>
          )}
          <IconButton icon={X} label="Dismiss" onClick={() => withdraw(announcement)} />
        </div>
      )}
    </div>
  );
}
