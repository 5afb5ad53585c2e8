import "./marks.css";
import { Check } from "lucide-react";

export function WatchedMark() {
  return (
    <span className="watched-mark" role="img" aria-label="Watched">
      <Check />
    </span>
  );
}

export function ProgressBar({ seconds, duration }: { seconds: number; duration: number }) {
  if (seconds <= 0 || duration <= 0) return null;
  return <progress className="progress" aria-label="Progress" value={seconds} max={duration} />;
}
