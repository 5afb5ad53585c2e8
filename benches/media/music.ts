import { join } from "node:path";
import { bytesOf, ffmpeg, picture, write } from "./ffmpeg.ts";
import type { Plan } from "./Media.ts";
import { times } from "./Random.ts";
import { taggedFlac, taggedMp3 } from "./tags.ts";

export const GENRES = ["Folk", "Jazz", "Drama", "Comedy", "Mystery", "Western", "History"];

/**
 * Tidy: MP3s, ten to an album and five albums to an artist, with a cover beside them.
 * Wild: singles to box sets, compilations and guests, a third in FLAC, covers inside the MP3s.
 */
export function writeMusic({ folder, works, shape, random }: Plan, hasCovers: boolean) {
  const mp3 = bytesOf(
    "mp3",
    (path) => ffmpeg`-f lavfi -i sine=d=5 -b:a 32k -id3v2_version 0 ${path}`,
  );
  const flac = bytesOf("flac", (path) => ffmpeg`-f lavfi -i sine=d=2:r=16000 ${path}`);
  const cover = hasCovers ? picture("500x500") : undefined;
  const isWild = shape === "wild";
  const guests = times(works / 20, () => random.name());
  let owner = "";
  for (let [made, albums] = [0, 0]; made < works; albums++) {
    if (isWild ? !owner || random.fraction() < 0.4 : albums % 5 === 0) owner = random.name();
    const length = Math.min(works - made, isWild ? random.pick([1, 4, 9, 11, 12, 14, 20, 45]) : 10);
    const isCompilation = isWild && random.fraction() < 0.15;
    const isFlac = isWild && random.fraction() < 0.33;
    const albumArtist = isCompilation ? "Various Artists" : owner;
    const [album, year, genre] = [random.name(), 1960 + random.below(65), random.pick(GENRES)];
    const place = join(
      folder,
      isWild ? `${albumArtist} - ${album} (${year})` : `${owner}/${album}`,
    );
    const isCoverInside = isWild && !isFlac;
    for (let track = 1; track <= length; track++, made++) {
      const guest = isWild && random.fraction() < 0.1 ? ` feat. ${random.pick(guests)}` : "";
      const artist = (isCompilation ? random.pick(guests) : owner) + guest;
      const tags = { title: random.name(), artist, albumArtist, album, track, year, genre };
      const path = join(place, `${String(track).padStart(2, "0")} ${tags.title}`);
      if (isFlac) write(`${path}.flac`, taggedFlac(flac, tags));
      else write(`${path}.mp3`, taggedMp3(mp3, tags, isCoverInside ? cover : undefined));
    }
    if (cover && !isCoverInside) write(join(place, "folder.jpg"), cover);
  }
}
