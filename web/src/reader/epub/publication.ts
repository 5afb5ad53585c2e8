import {
  HttpFetcher,
  Locator,
  LocatorLocations,
  Manifest,
  Profile,
  Publication,
} from "@readium/shared";
import type { Archive } from "./Archive";
import type { Chapter, Outline } from "./outline";
import { sealChapter } from "./sealChapter";

const type = "application/xhtml+xml";

/** The book as Readium takes it. All that Readium can fetch of it are sealed chapters. */
export function toPublication(archive: Archive, outline: Outline, title: string): Publication {
  const manifest = Manifest.deserialize({
    metadata: {
      title,
      conformsTo: [Profile.EPUB],
      language: outline.language,
      layout: outline.isFixedLayout ? "fixed" : "reflowable",
      readingProgression: outline.rightToLeft ? "rtl" : "ltr",
    },
    links: [{ rel: "self", href: `${archive.root}manifest.json` }],
    readingOrder: outline.chapters.map(({ path, side }) => ({
      href: path,
      type,
      properties: { page: side },
    })),
  });
  if (!manifest) throw new Error("This book cannot be read.");

  async function fetchChapter(url: RequestInfo | URL) {
    const chapter = outline.chapters.find(({ path }) => archive.root + path === url);
    return chapter ? new Response(await sealChapter(archive, chapter)) : Response.error();
  }
  return new Publication({ manifest, fetcher: new HttpFetcher(fetchChapter, archive.root) });
}

/** `progression` is the share of the chapter that lies before the place. */
export function toLocator({ path }: Chapter, index: number, progression = 0): Locator {
  const locations = new LocatorLocations({ position: index + 1, progression });
  return new Locator({ href: path, type, locations });
}
