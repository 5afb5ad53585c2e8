import DOMPurify from "dompurify";
import { type Archive, parseXml } from "./Archive";
import { embedFile, embedInCss, embedSheet } from "./embed";
import type { Chapter } from "./outline";

/**
 * Readium's frames share the app's origin and may run scripts. This policy holds even where the
 * cleaning below misses something: `blob:` is for Readium's own files, which no book can name.
 */
const POLICY =
  "default-src 'none'; script-src blob:; style-src blob: 'unsafe-inline'; img-src data:; font-src data:; form-action 'none'";

const XHTML = "http://www.w3.org/1999/xhtml";
const BLANK_PAGE = `<html xmlns="${XHTML}" xmlns:epub="http://www.idpf.org/2007/ops"><head><meta http-equiv="Content-Security-Policy" content="${POLICY}"/></head><body/></html>`;

const CLEANING = {
  IN_PLACE: true,
  // Links lead to ids such as "title", which this would remove.
  SANITIZE_DOM: false,
  ADD_ATTR: ["epub:type", "xml:lang"],
  FORBID_TAGS: ["form", "input", "audio", "video", "source", "track", "style"],
  FORBID_ATTR: ["srcset", "background", "poster", "target"],
};

/**
 * A chapter as XHTML that runs nothing and fetches nothing: its styles, fonts and pictures are in
 * it. That also keeps them working on plain HTTP, where Readium would ask for them by HTTPS.
 */
export async function sealChapter(archive: Archive, { path, isImage }: Chapter): Promise<string> {
  const page = parseXml(BLANK_PAGE);
  try {
    if (isImage) await addImage(page, archive, path);
    else await addDocument(page, archive, path);
  } catch {
    // Readium loads chapters ahead, and would stop at a failure in one that is not even in view.
    page.body = page.createElement("body");
    page.body.textContent = "This chapter could not be loaded. Open the book again to retry.";
  }
  return new XMLSerializer().serializeToString(page);
}

async function addImage(page: Document, archive: Archive, path: string) {
  const image = page.createElement("img");
  image.setAttribute("src", await archive.dataUrl(path));
  image.setAttribute("style", "width: 100%; height: 100vh; object-fit: contain");
  page.body.append(image);
}

async function addDocument(page: Document, archive: Archive, path: string) {
  const source = await archive.document(path);
  for (const name of ["lang", "xml:lang", "dir", "class"]) {
    const value = source.documentElement.getAttribute(name);
    if (value) page.documentElement.setAttribute(name.replace("xml:", ""), value);
  }
  // It gives the size of a page with a fixed layout.
  const viewport = source.querySelector("meta[name=viewport]")?.getAttribute("content");
  if (viewport) append(page, "meta", { name: "viewport", content: viewport });

  const sheets = [...source.querySelectorAll("style, link[rel=stylesheet i]")];
  await Promise.all(
    sheets.map(async (sheet) => {
      const href = sheet.getAttribute("href");
      const style = append(page, "style", { media: sheet.getAttribute("media") ?? "all" });
      style.textContent = await (href
        ? embedSheet(archive, href, path)
        : embedInCss(archive, sheet.textContent ?? "", path));
    }),
  );

  DOMPurify.sanitize(source.body, CLEANING);
  const elements = [source.body, ...source.body.querySelectorAll("*")];
  await Promise.all(elements.map((element) => embedReferences(element, archive, path)));
  page.body = page.importNode(source.body, true);
}

function append(page: Document, tag: string, attributes: Record<string, string>): HTMLElement {
  return page.head.appendChild(Object.assign(page.createElement(tag), attributes));
}

async function embedReferences(element: Element, archive: Archive, path: string) {
  for (const attribute of [...element.attributes]) {
    const { localName, value } = attribute;
    if (localName === "style") attribute.value = await embedInCss(archive, value, path);
    else if (localName === "href" && element.matches("a, area")) {
      // Readium hands whole addresses to `EpubView`, where they wait their turn like any move.
      const target = archive.resolve(value, path);
      if (target) attribute.value = archive.root + target;
    } else if (localName === "src" || localName === "href") {
      const url = await embedFile(archive, value, path);
      if (url) attribute.value = url;
      else element.removeAttributeNode(attribute);
    }
  }
}
