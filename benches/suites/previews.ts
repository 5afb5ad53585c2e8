import { linkSync } from "node:fs";
import { join } from "node:path";
import { ffmpeg } from "../media/ffmpeg.ts";
import type { Bench } from "../support/Bench.ts";
import { restingServer } from "../support/Installation.ts";
import { ms, report } from "../support/report.ts";
import type { Page } from "../support/Server.ts";
import { timed, until } from "../support/timing.ts";

/** A new film's seek previews, beside an ffmpeg that decodes only keyframes for the same sheets. */
export async function previews(bench: Bench) {
  const [folder, scratch] = [bench.newFolder(), bench.newFolder()];
  const film = join(scratch, "Film.mkv");
  ffmpeg`-i ${join(bench.media.longFilms().folder, "Avc.mkv")} -c copy ${film}`;
  const { server } = await restingServer(bench, { kind: "movies", folder, works: 0, noun: "" });
  await server.control("resumeActor", "PreviewsRequested.bench-movies");

  const own = await timed(async () => {
    linkSync(film, join(folder, "Film.mkv"));
    await server.ask("mutation { scanLibrary }");
    await until(async () => {
      type Film = { mediaFile: { hasPreviews: boolean }[] };
      const page = await server.field<Page<Film>>(
        "{ movies { content { mediaFile { hasPreviews } } } }",
      );
      return page.content[0]?.mediaFile[0]?.hasPreviews === true;
    }, 100);
  });
  const sheets = join(scratch, "%d.jpg");
  const peer = await timed(
    async () => ffmpeg`-skip_frame nokey -i ${film} -vf fps=0.1,scale=320:-2,tile=10x10 ${sheets}`,
  );
  const baseline = { name: "ffmpeg", value: peer };
  report({ work: "Seek previews of 20 minutes of 1080p", ours: ms(own), baseline, asSpeed: true });
}
