import "./AudioRow.css";
import { AudioLines, Play } from "lucide-react";
import type { ReactNode } from "react";
import { formatClock } from "../format";
import { useAudio } from "./current";

interface AudioRowProps {
  /** A number or a cover. */
  lead: ReactNode;
  title: string;
  detail?: string;
  seconds?: number;
  isCurrent: boolean;
  /** Absent where it cannot be played. */
  onPlay?: () => void;
  children?: ReactNode;
}

export const useCurrentMediaId = () => useAudio(({ state }) => state?.entry.mediaId);

/** One line of an `<ol className="audio-rows">`; its children go at the end. */
export function AudioRow(props: AudioRowProps) {
  const { lead, title, detail, seconds, isCurrent, onPlay, children } = props;
  return (
    <li className="audio-row" aria-current={isCurrent || undefined}>
      <button type="button" aria-label={`Play ${title}`} disabled={!onPlay} onClick={onPlay}>
        <span className="audio-row-lead">
          <span>{lead}</span>
          {isCurrent ? <AudioLines /> : <Play fill="currentColor" />}
        </span>
        <span className="audio-row-text">
          <strong>{title}</strong>
          {detail && <small>{detail}</small>}
        </span>
      </button>
      {seconds ? <small className="audio-row-length">{formatClock(seconds)}</small> : null}
      {children}
    </li>
  );
}
