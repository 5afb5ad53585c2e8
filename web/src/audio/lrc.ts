export interface LyricLine {
  /** Absent in lyrics that have no times. */
  seconds?: number;
  text: string;
}

const LINE_TIME = /\[(\d+):(\d+(?:[.:]\d+)?)\]/g;
const WORD_TIME = /<\d+:\d+(?:\.\d+)?>/g;
const OFFSET = /\[offset:\s*([+-]?\d+)\]/i;

/** Reads LRC, in which a refrain may have several times. Any other text is kept line by line. */
export function parseLyrics(lyrics: string): LyricLine[] {
  const lines = lyrics.trim().split(/\r\n?|\n/);
  const offset = Number(OFFSET.exec(lyrics)?.[1] ?? 0) / 1000;
  const timed = lines.flatMap((line) => {
    const text = line.replace(LINE_TIME, "").replace(WORD_TIME, "").trim();
    return [...line.matchAll(LINE_TIME)].map(([, minutes, seconds = ""]) => ({
      seconds: Number(minutes) * 60 + Number(seconds.replace(":", ".")) - offset,
      text,
    }));
  });
  if (timed.length === 0) return lines.map((text) => ({ text }));
  return timed.sort((one, other) => one.seconds - other.seconds);
}

/** The index of the line that is being sung, or -1. */
export const lineAt = (lines: LyricLine[], time: number) =>
  lines.findLastIndex(({ seconds }) => seconds !== undefined && seconds <= time + 0.1);
