import { linkSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { bytesOf, ffmpeg, picture, write } from "./ffmpeg.ts";
import type { Plan } from "./Media.ts";
import { GENRES } from "./music.ts";
import { times } from "./Random.ts";

type Copier = (path: string) => void;

/** In a large library most copies are hard links, which keeps it to a few gigabytes. */
function copier(bytes: Buffer, { works }: Plan): Copier {
  let [original, copies] = ["", 0];
  return (path) => {
    if (works <= 2000 || copies++ % 1000 === 0) {
      original = path;
      return write(path, bytes);
    }
    mkdirSync(dirname(path), { recursive: true });
    linkSync(original, path);
  };
}

function clip(container: string): Buffer {
  const make = (path: string) =>
    ffmpeg`-f lavfi -i testsrc2=size=320x180:d=5 -f lavfi -i sine=d=5 -c:v libx264 -c:a aac ${path}`;
  return bytesOf(container, make);
}

/**
 * Five seconds of MKV or MP4 each.
 * Tidy: five season folders of ten episodes. Wild: 3 to 400 episodes with release names, in one folder.
 */
export function writeShows(plan: Plan) {
  const { folder, works, shape, random } = plan;
  const containers = ["mkv", "mp4"].map((name) => [name, copier(clip(name), plan)] as const);
  const poster = copier(picture("400x600"), plan);
  for (let made = 0; made < works; ) {
    const [show, [container, copy]] = [random.name(), random.pick(containers)];
    const [length, perSeason] =
      shape === "wild" ? [random.pick([3, 8, 26, 120, 400]), 24] : [50, 10];
    for (let at = 0; at < length && made < works; at++, made++) {
      const [season, episode] = [Math.floor(at / perSeason) + 1, (at % perSeason) + 1];
      const code = `S${String(season).padStart(2, "0")}E${String(episode).padStart(2, "0")}`;
      const name =
        shape === "wild"
          ? `${show} ${code} ${random.name()} 1080p WEB-DL x264-GROUP`.replaceAll(" ", ".")
          : `Season ${season}/${show} ${code}`;
      copy(join(folder, show, `${name}.${container}`));
    }
    poster(join(folder, show, "poster.jpg"));
  }
}

/** Each has a poster, a backdrop, and an NFO file with a plot, a genre and a cast. */
export function writeFilms(plan: Plan) {
  const { folder, works, shape, random } = plan;
  const film = copier(clip("mkv"), plan);
  const [poster, backdrop] = [copier(picture("400x600"), plan), copier(picture("640x360"), plan)];
  const actors = times(Math.ceil(works / 2), () => random.name());
  for (let made = 0; made < works; made++) {
    const name = `${random.name()} (${1940 + random.below(85)})`;
    const cast = times(shape === "wild" ? random.below(20) : 6, () => random.pick(actors));
    const facts = [
      `<plot>${times(60, () => random.word()).join(" ")}</plot>`,
      `<genre>${random.pick(GENRES)}</genre>`,
      ...cast.map((actor) => `<actor><name>${actor}</name><role>${random.word()}</role></actor>`),
    ];
    film(join(folder, name, `${name}.mkv`));
    poster(join(folder, name, "poster.jpg"));
    backdrop(join(folder, name, "fanart.jpg"));
    write(join(folder, name, "movie.nfo"), `<movie>${facts.join("")}</movie>`);
  }
}

export const LONG_FILM_SECONDS = 1200;

/** "Avc" and "Hevc": 1080p at 5 Mb/s. Twenty seconds of a grainy test card, repeated. */
export function writeLongFilms({ folder, shape }: Plan) {
  const [card, sound] = [join(folder, ".card.mkv"), join(folder, ".sound.mka")];
  const source = "testsrc2=size=1920x1080:rate=24:d=20,noise=alls=6:allf=t";
  const keyframeDistance = shape === "wild" ? "120" : "96";
  const make = (name: string, video: string, preset: string) => {
    ffmpeg`-f lavfi -i ${source} -b:v 5M -maxrate 5M -bufsize 10M -g ${keyframeDistance}
      -pix_fmt yuv420p -c:v ${video} -preset ${preset} -x265-params log-level=error ${card}`;
    ffmpeg`-stream_loop 59 -i ${card} -i ${sound} -c copy -shortest ${join(folder, `${name}.mkv`)}`;
  };
  const shortSound = join(folder, ".short.aac");
  ffmpeg`-f lavfi -i anoisesrc=d=20:r=48000 -ac 2 -c:a aac ${shortSound}`;
  ffmpeg`-stream_loop 59 -i ${shortSound} -c copy ${sound}`;
  make("Avc", "libx264", "veryfast");
  ffmpeg`-f lavfi -i ${`anoisesrc=d=${LONG_FILM_SECONDS}:r=48000`} -ac 6 -c:a ac3 ${sound}`;
  make("Hevc", "libx265", "ultrafast");
}
