import { join } from "node:path";
import { type Zippable, zipSync } from "fflate";
import { picture, write } from "./ffmpeg.ts";
import type { Plan } from "./Media.ts";
import { times } from "./Random.ts";

/** The chapters or pages of the first work. The others have ten. */
export const LONGEST = 400;
const lengthOf = (work: number) => (work === 0 ? LONGEST : 10);

export function writeBooks({ folder, works, random }: Plan) {
  const cover = picture("600x900");
  for (let work = 0; work < works; work++) {
    const [title, author] = [work === 0 ? "Longest" : random.name(), random.name()];
    const chapters = times(lengthOf(work), (at) => `c${at}`);
    const paragraph = () => `<p>${times(100, () => random.word()).join(" ")}</p>`;
    const texts = {
      "META-INF/container.xml": `<container version="1.0" xmlns="urn:oasis:names:tc:opendocument:xmlns:container">
        <rootfiles><rootfile full-path="content.opf" media-type="application/oebps-package+xml"/></rootfiles></container>`,
      "content.opf": `<package xmlns="http://www.idpf.org/2007/opf" version="3.0">
        <metadata xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>${title}</dc:title><dc:creator>${author}</dc:creator></metadata>
        <manifest><item id="cover" href="cover.jpg" media-type="image/jpeg" properties="cover-image"/>
        ${chapters.map((id) => `<item id="${id}" href="${id}.xhtml" media-type="application/xhtml+xml"/>`).join("")}</manifest>
        <spine>${chapters.map((id) => `<itemref idref="${id}"/>`).join("")}</spine></package>`,
      ...Object.fromEntries(
        chapters.map((id) => [
          `${id}.xhtml`,
          `<html xmlns="http://www.w3.org/1999/xhtml"><body>${times(30, paragraph).join("")}</body></html>`,
        ]),
      ),
    };
    const entries: Zippable = { mimetype: [Buffer.from("application/epub+zip"), { level: 0 }] };
    for (const [name, text] of Object.entries(texts)) entries[name] = Buffer.from(text);
    write(join(folder, author, `${title}.epub`), zipSync({ ...entries, "cover.jpg": cover }));
  }
}

export function writeComics({ folder, works, random }: Plan) {
  const page = picture("1400x2100");
  for (let work = 0; work < works; work++) {
    const series = work === 0 ? "Longest" : random.name();
    const pages = Object.fromEntries(times(lengthOf(work), (at) => [`${at + 1}.jpg`, page]));
    write(join(folder, series, `${series} 001.cbz`), zipSync(pages, { level: 0 }));
  }
}
