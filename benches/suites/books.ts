import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { ffmpeg } from "../media/ffmpeg.ts";
import { LONGEST } from "../media/publications.ts";
import { times } from "../media/Random.ts";
import { LONG_FILM_SECONDS } from "../media/videos.ts";
import type { Bench } from "../support/Bench.ts";
import { Installation, restingServer } from "../support/Installation.ts";
import { ms, report } from "../support/report.ts";
import type { Identified } from "../support/Server.ts";
import { medianOf, timed } from "../support/timing.ts";

/** Books, comics and subtitles: what is taken out of a file while somebody waits. */
export async function books(bench: Bench) {
  const libraries = [bench.media.books(200), bench.media.comics(20)];
  for (const library of libraries) {
    const { took } = await new Installation(bench).scan(library);
    report({ work: `First scan of ${library.works} ${library.kind}, with covers`, ours: ms(took) });
  }
  for (const library of libraries) {
    const { server } = await restingServer(bench, library);
    type Book = { title: string; epubFiles: [Identified] };
    const all = await server.list<Book>("books", "title epubFiles { id }");
    const isLongest = (book: Book) => JSON.stringify(book).includes("Longest");
    for (const book of [all.find((it) => !isLongest(it)), all.find(isLongest)]) {
      assert(book);
      const [{ id }, length] = [book.epubFiles[0], isLongest(book) ? LONGEST : 10];
      const routes: Record<string, (at: number) => string> =
        library.kind === "books"
          ? { "An EPUB's chapter": (at) => `/api/epub/${id}/resource/c${at}.xhtml` }
          : {
              "A comic's page": (at) => `/api/comic/${id}/page/${at}`,
              "A comic's page, scaled": (at) => `/api/comic/${id}/page/${at}?width=480`,
            };
      for (const [work, route] of Object.entries(routes)) {
        const took = await medianOf(9, (run) => timed(() => server.send(route(length - 1 - run))));
        report({ work: `${work}, one of ${length}`, ours: ms(took) });
      }
    }
    await server.stop();
  }
  await subtitles(bench);
}

async function subtitles(bench: Bench) {
  const [folder, random] = [bench.newFolder(), bench.media.random("cues")];
  const clock = (seconds: number) => `${new Date(seconds * 1000).toISOString().slice(11, 19)},000`;
  const cue = (at: number) => `${at + 1}\n${clock(at)} --> ${clock(at + 1)}\n${random.title()}\n`;
  const [source, text] = [
    join(bench.media.longFilms().folder, "Avc.mkv"),
    join(folder, "Beside.srt"),
  ];
  writeFileSync(text, times(LONG_FILM_SECONDS - 1, cue).join("\n"));
  ffmpeg`-i ${source} -i ${text} -map 0 -map 1 -c copy ${join(folder, "Inside.mkv")}`;
  ffmpeg`-i ${source} -c copy ${join(folder, "Beside.mkv")}`;
  const { server } = await restingServer(bench, { kind: "movies", folder, works: 2, noun: "film" });

  type Stream = { id: string; codecType: string };
  type Film = { name: string; mediaFile: [{ id: string; mediaFileStreams: Stream[] }] };
  const fields = "name mediaFile { id mediaFileStreams { id codecType } }";
  for (const { name, mediaFile } of await server.list<Film>("movies", fields)) {
    const [{ id, mediaFileStreams }] = mediaFile;
    const stream = mediaFileStreams.find(({ codecType }) => codecType.includes("SUBTITLE"));
    const took = await timed(async () => {
      const webVtt = String(await server.send(`/api/hls/${id}/sub_${stream?.id}.vtt`));
      assert.equal(webVtt.match(/-->/g)?.length, LONG_FILM_SECONDS - 1);
    });
    report({ work: `1,200 subtitles ${name.toLowerCase()} a film, first request`, ours: ms(took) });
  }
}
