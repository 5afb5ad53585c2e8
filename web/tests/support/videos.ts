import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import type { Collection } from "./Collection";
import { H264_AAC } from "./media";
import { pictureSubtitle } from "./pictureSubtitle";

export const MARKUP_CUE = "<img src=x onerror=alert(1)> Mind the step";
export const PICTURE_WORDS = "Lamps are lit";
export const ATTACHED_FONT = "DejaVu Serif";
export const FILM_SECONDS = 120;

const STYLED_SCRIPT = `[Script Info]
ScriptType: v4.00+
PlayResX: 1024
PlayResY: 576

[V4+ Styles]
Format: Name, Fontname, Fontsize, PrimaryColour, SecondaryColour, OutlineColour, BackColour, Bold, Italic, Underline, StrikeOut, ScaleX, ScaleY, Spacing, Angle, BorderStyle, Outline, Shadow, Alignment, MarginL, MarginR, MarginV, Encoding
Style: Sign,${ATTACHED_FONT},36,&H0000FFFF,&H0000FFFF,&H00000000,&H00000000,0,0,0,0,100,100,0,0,1,2,0,5,10,10,10,1

[Events]
Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text
Dialogue: 0,0:00:00.00,0:01:00.00,Sign,,0,0,0,,${MARKUP_CUE}
`;

const words = (options: string) => options.split(" ");
const ffmpeg = (...options: string[]) => execFileSync("ffmpeg", ["-v", "error", "-y", ...options]);

/**
 * A dark 576p film with English and German sound, and Dutch text, French styled and English
 * picture subtitles.
 */
export function addFilmWithTracks(collection: Collection, path: string) {
  const text = collection.addText("nl.srt", `1\n00:00:00,000 --> 00:02:00,000\n${MARKUP_CUE}\n`);
  const styled = collection.addText("fr.ass", STYLED_SCRIPT);
  const pictures = collection.addText("en.sup", "");
  writeFileSync(pictures, pictureSubtitle(PICTURE_WORDS, FILM_SECONDS - 1));
  const font = execFileSync("fc-match", ["--format=%{file}", ATTACHED_FONT]).toString();
  ffmpeg(
    ...words("-f lavfi -i color=0x203040:size=1024x576:rate=4 -f lavfi -i sine=sample_rate=8000"),
    ...[text, styled, pictures].flatMap((file) => ["-i", file]),
    ...words(`-map 0 -map 1 -map 1 -map 2 -map 3 -map 4 -t ${FILM_SECONDS} -g 8 ${H264_AAC}`),
    ...words("-c:s copy -metadata:s:1 language=eng -metadata:s:2 language=ger"),
    ...words("-metadata:s:3 language=dut -metadata:s:4 language=fre -metadata:s:5 language=eng"),
    ...["-attach", font, "-metadata:s:t", "mimetype=font/ttf", collection.addText(path, "")],
  );
}

/** A minute, of which the first 20 seconds are the intro and the last 24 the credits. */
export function addEpisodeWithChapters(collection: Collection, path: string) {
  const chapter = (title: string, start: number, end: number) =>
    `[CHAPTER]\nTIMEBASE=1/1\nSTART=${start}\nEND=${end}\ntitle=${title}\n`;
  const chapters = [
    chapter("Opening", 0, 20),
    chapter("Story", 20, 36),
    chapter("Credits", 36, 60),
  ];
  ffmpeg(
    ...words("-f lavfi -i testsrc2=size=320x180:rate=5 -f lavfi -i sine=sample_rate=8000 -i"),
    collection.addText("chapters.txt", `;FFMETADATA1\n${chapters.join("")}`),
    ...words(`-t 60 -g 10 -pix_fmt yuv420p ${H264_AAC}`),
    collection.addText(path, ""),
  );
}
