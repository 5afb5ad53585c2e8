const twoDigits = (value: number) => String(value).padStart(2, "0");

/** `1:02:03`, or `2:03` under an hour. */
export function formatClock(seconds: number): string {
  const whole = Math.max(0, Math.floor(seconds));
  const hours = Math.floor(whole / 3600);
  const minutes = Math.floor(whole / 60) % 60;
  const lead = hours > 0 ? `${hours}:${twoDigits(minutes)}` : minutes;
  return `${lead}:${twoDigits(whole % 60)}`;
}

/** `1 h 42 min`; nothing when the length is unknown. */
export function formatRuntime(seconds: number): string | undefined {
  if (seconds <= 0) return undefined;
  if (seconds < 60) return `${Math.max(1, Math.round(seconds))} s`;
  const minutes = Math.round(seconds / 60);
  const hours = Math.floor(minutes / 60);
  return joinKnown([hours && `${hours} h`, minutes % 60 && `${minutes % 60} min`], " ");
}

export function formatSize(bytes: number): string {
  if (bytes >= 1e9) return `${(bytes / 1e9).toFixed(1)} GB`;
  return bytes >= 1e6 ? `${Math.round(bytes / 1e6)} MB` : `${Math.ceil(bytes / 1e3)} kB`;
}

export const fileName = (path: string) => path.split(/[/\\]/).at(-1);

export function formatDate(timestamp: string): string {
  return new Date(timestamp).toLocaleDateString(undefined, { dateStyle: "medium" });
}

/** A release date. Anything but a whole `2001-05-17`, such as a bare year, is left as it is. */
export function formatDay(day: string | null | undefined): string | undefined {
  if (!day) return undefined;
  // Without a time it would be read as UTC, and be the day before in the Americas.
  const midnight = `${day}T00:00`;
  return /^\d{4}-\d\d-\d\d$/.test(day) ? formatDate(midnight) : day;
}

export function formatCount(count: number, noun: string): string {
  return `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;
}

const languageNames = new Intl.DisplayNames("en", { type: "language" });

/** The name for a language tag from a media file, which may hold anything. */
export function formatLanguage(tag: string | null | undefined): string | undefined {
  if (!tag || tag === "und") return undefined;
  try {
    return languageNames.of(tag);
  } catch {
    return tag;
  }
}

type Fact = string | number | false | null | undefined;

/** Joins facts, leaving out the unknown ones; the API says "unknown" with null or zero. */
export function joinKnown(facts: Fact[], separator = " · "): string {
  return facts.filter(Boolean).join(separator);
}
