import type { RepeatMode, StreamSettingsInput } from "../api/generated";

export interface QueuePlace {
  queueId: string;
  itemId: string;
  /** As the server counts it: in the file, where several works share one. */
  positionMs: number;
  isPlaying: boolean;
  repeatMode: RepeatMode;
  /** How the server should make the next items ready. */
  streamSettings?: StreamSettingsInput;
}

/** A video or audio player, as heartbeats, remote controls and parties see it. */
export interface QueuePlayer {
  readonly queueId: string;
  /** Absent until playing has reached the place it starts from, as opening is not progress. */
  place(): QueuePlace | undefined;
  /** A start, pause, seek or end, or another item or repeat mode. Returns how to stop listening. */
  onMilestone(listener: () => void): () => void;
  play(): void;
  pause(): void;
  seek(positionMs: number): void;
  next(): void;
  previous(): void;
  skipTo(itemId: string): void;
  setRepeatMode(mode: RepeatMode): void;
  /** Someone else has edited the queue. */
  reloadQueue(): void;
  /** Closes the player. */
  stop(): void;
}

/** An owner sends heartbeats. A follower keeps in step with those of the owner. */
export type Role = "owner" | "follower";
