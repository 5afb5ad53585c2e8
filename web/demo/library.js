// Writes a small library of every kind, with artwork. Usage: node demo/library.js FOLDER
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { artwork } from "./artwork.js";
import { cbz, epub } from "./books.js";

const FILMS =
  "Harbour Lights,Winter Orchard,The Long Ferry,Salt and Iron,Paper Moons,North of Dawn,The Glass Field,Low Orbit,Ember Street,A Quiet Tide,Last Tram Home,The Copper Hour";
const SHOWS = "Pike Row,Night Market,The Outer Isles,Signal Hill,Second Harvest,Deep Water Line";
const EPISODES = ["Arrival", "Low Tide", "The Ledger", "Open Water"];
const ALBUMS = {
  "The Lanterns": ["Slow Rivers", "Afterglow"],
  "Static Garden": ["Field Notes", "Night Swim"],
  "Harbour Quartet": ["Four Winds", "Blue Hours"],
};
const TRACKS = ["First Light", "Undertow", "Halfway There", "Kites", "Home Again"];
const BOOKS = ["The Tide Tables", "A Map of Fog", "Winter Letters", "The Lamp Room"];
const PLOT =
  "When the last boat of the season fails to return, a town that has always looked to the sea must find out what it has been keeping from itself.";

const root = process.argv[2];

function place(...names) {
  const path = join(root, ...names);
  mkdirSync(dirname(path), { recursive: true });
  return path;
}

const ffmpeg = (...options) => execFileSync("ffmpeg", ["-v", "error", "-y", ...options]);

function draw(path, title, width, height, lettered = true) {
  writeFileSync(`${path}.svg`, artwork(title, width, height, lettered));
  ffmpeg("-i", `${path}.svg`, "-q:v", "3", path);
  rmSync(`${path}.svg`);
  return path;
}

function drawn(title, width, height) {
  const path = draw(place("drawing.jpg"), title, width, height);
  const bytes = readFileSync(path);
  rmSync(path);
  return bytes;
}

/** A still picture, with a frame each half minute. */
function film(path, picture, minutes) {
  const options = "-vf scale=640:-2 -pix_fmt yuv420p -g 1 -preset ultrafast".split(" ");
  ffmpeg("-loop", "1", "-r", "1/30", "-i", picture, "-t", `${minutes * 60}`, ...options, path);
}

function tone(path, seconds, tags) {
  const metadata = Object.entries(tags).flatMap((tag) => ["-metadata", tag.join("=")]);
  ffmpeg("-f", "lavfi", "-i", `sine=r=8000:d=${seconds}`, ...metadata, path);
}

function describe(folder, kind, title) {
  const facts = `<title>${title}</title><plot>${PLOT}</plot><genre>Drama</genre>`;
  writeFileSync(place(folder, `${kind}.nfo`), `<${kind}>${facts}</${kind}>`);
  draw(place(folder, "poster.jpg"), title, 400, 600);
  return draw(place(folder, "fanart.jpg"), title, 1280, 720, false);
}

function novel(title) {
  const chapters = ["Chapter one", "Chapter two", "Chapter three"].map((name) => ({
    name,
    body: `<p>${PLOT} ${PLOT}</p>`.repeat(30),
  }));
  return epub({ title, description: PLOT, chapters, cover: drawn(title, 400, 600) });
}

FILMS.split(",").forEach((title, index) => {
  const name = `${title} (${2004 + ((index * 7) % 20)})`;
  const picture = describe(`movies/${name}`, "movie", title);
  film(place("movies", name, `${name}.mp4`), picture, 84 + index * 3);
});

SHOWS.split(",").forEach((title, index) => {
  const folder = `shows/${title} (${2015 + index})`;
  describe(folder, "tvshow", title);
  EPISODES.forEach((episode, number) => {
    const stem = place(folder, "Season 1", `S01E0${number + 1} - ${episode}`);
    film(`${stem}.mp4`, draw(`${stem}-thumb.jpg`, title + episode, 640, 360, false), 42);
  });
});

for (const [artist, albums] of Object.entries(ALBUMS)) {
  albums.forEach((album, index) => {
    draw(place("music", artist, album, "cover.jpg"), album, 600, 600);
    TRACKS.forEach((title, number) => {
      const tags = { title, artist, album, track: number + 1, date: 2016 + index * 4 };
      tone(place("music", artist, album, `0${number + 1} ${title}.mp3`), 140 + number * 17, tags);
    });
  });
}

for (const title of BOOKS)
  writeFileSync(place("books", "Anonymous", `${title}.epub`), novel(title));
for (const chapter of [1, 2, 3]) {
  const path = place("books", "Anonymous", "Stories at Sea", `0${chapter} - Night ${chapter}.mp3`);
  tone(path, 300, {});
}

for (const volume of [1, 2]) {
  const pages = [1, 2, 3, 4, 5].map((page) =>
    drawn(page === 1 ? `Moth Patrol ${volume}` : `Page ${page}`, 600, 900),
  );
  const path = place("comics", "Moth Patrol", `Moth Patrol v0${volume}.cbz`);
  writeFileSync(path, cbz(pages));
}
