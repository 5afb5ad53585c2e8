// Makes the bytes of books, for the demo library and the browser tests.
import { strToU8, zipSync } from "fflate";

/** @param {Record<string, string | Uint8Array>} files */
function zip(files) {
  const toBytes = (content) => (typeof content === "string" ? strToU8(content) : content);
  const entries = Object.entries(files).map(([name, content]) => [name, toBytes(content)]);
  return zipSync(Object.fromEntries(entries), { level: 0 });
}

/**
 * All texts are XML. Chapters are `text/1.xhtml` and so on, and the cover is `cover.jpg`.
 * @param {object} book
 * @param {string} book.title
 * @param {string} book.description
 * @param {Uint8Array} book.cover
 * @param {{ name: string, body: string, head?: string }[]} book.chapters
 * @param {Record<string, string>} [book.files]
 * @param {string} [book.metadata]
 */
export function epub({ title, description, cover, chapters, files = {}, metadata = "" }) {
  const page = (body, head = "") =>
    `<html xmlns="http://www.w3.org/1999/xhtml" xmlns:epub="http://www.idpf.org/2007/ops"><head><title>${title}</title>${head}</head><body>${body}</body></html>`;
  const numbered = chapters.map((chapter, index) => ({
    ...chapter,
    id: `c${index + 1}`,
    path: `text/${index + 1}.xhtml`,
  }));
  const each = (write) => numbered.map(write).join("");
  const texts = numbered.map(({ path, name, body, head }) => [
    path,
    page(`<h1>${name}</h1>${body}`, head),
  ]);
  return zip({
    mimetype: "application/epub+zip",
    "META-INF/container.xml": `<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container" version="1.0"><rootfiles><rootfile full-path="book.opf" media-type="application/oebps-package+xml"/></rootfiles></container>`,
    "book.opf": `<package xmlns="http://www.idpf.org/2007/opf" version="3.0"><metadata xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>${title}</dc:title><dc:language>en</dc:language><dc:description>${description}</dc:description>${metadata}</metadata>
      <manifest><item id="cover" href="cover.jpg" media-type="image/jpeg" properties="cover-image"/><item id="nav" href="nav.xhtml" media-type="application/xhtml+xml" properties="nav"/>${each(({ id, path }) => `<item id="${id}" href="${path}" media-type="application/xhtml+xml"/>`)}</manifest>
      <spine>${each(({ id }) => `<itemref idref="${id}"/>`)}</spine></package>`,
    "nav.xhtml": page(
      `<nav epub:type="toc"><ol>${each(({ name, path }) => `<li><a href="${path}">${name}</a></li>`)}</ol></nav>`,
    ),
    "cover.jpg": cover,
    ...Object.fromEntries(texts),
    ...files,
  });
}

/** @param {Uint8Array[]} pages JPEG pictures. */
export const cbz = (pages) =>
  zip(Object.fromEntries(pages.map((page, index) => [`${index + 1}.jpg`, page])));
