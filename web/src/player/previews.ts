/** A piece of a sheet of thumbnails, which stands for the video from `start` seconds on. */
export interface Thumbnail {
  start: number;
  sheetUrl: string;
  x: number;
  y: number;
  width: number;
  height: number;
}

const CUE = /^([\d:.]+) --> .*\n(.+)#xywh=(\d+),(\d+),(\d+),(\d+)$/gm;

const secondsOf = (clock: string) =>
  clock.split(":").reduce((seconds, part) => seconds * 60 + Number(part), 0);

export function parseThumbnails(webVtt: string, baseUrl: string): Thumbnail[] {
  return [...webVtt.matchAll(CUE)].map(([, start = "", sheet = "", x, y, width, height]) => ({
    start: secondsOf(start),
    sheetUrl: new URL(sheet, baseUrl).href,
    x: Number(x),
    y: Number(y),
    width: Number(width),
    height: Number(height),
  }));
}
