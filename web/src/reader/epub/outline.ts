import type { Archive } from "./Archive";

export interface Chapter {
  path: string;
  /** Whether it is a bare picture rather than a document. */
  isImage: boolean;
  /** Where in a spread it lies, if it has a fixed layout and says so. */
  side: string | undefined;
  /** The shares of the book that lie before its start and before its end. */
  from: number;
  to: number;
}

export interface ContentsEntry {
  title: string;
  /** A chapter's path, and perhaps a fragment. */
  target: string;
  depth: number;
}

export interface Outline {
  chapters: Chapter[];
  contents: ContentsEntry[];
  language: string | undefined;
  rightToLeft: boolean;
  isFixedLayout: boolean;
}

/** Reads an EPUB's package document and its table of contents. */
export async function readOutline(archive: Archive): Promise<Outline> {
  const container = await archive.document("META-INF/container.xml");
  const opfPath = archive.resolve(
    container.querySelector("rootfile")?.getAttribute("full-path"),
    "",
  );
  if (!opfPath) throw new Error("This book does not say where its text is.");
  const opf = await archive.document(opfPath);
  const find = (selector: string) => opf.querySelector(selector);
  const pathOf = (item: Element | null) => archive.resolve(item?.getAttribute("href"), opfPath);

  const spine = [...opf.querySelectorAll("itemref")].flatMap((reference) => {
    const item = find(`item[id="${CSS.escape(reference.getAttribute("idref") ?? "")}"]`);
    const path = pathOf(item);
    const side = reference.getAttribute("properties")?.match(/page-spread-(\w+)/)?.[1];
    return path && item ? [{ path, side, isImage: item.matches("[media-type^='image/']") }] : [];
  });
  if (spine.length === 0) throw new Error("This book has no chapters.");

  const isFixedLayout = find("[property='rendition:layout']")?.textContent === "pre-paginated";
  const contentsPath = pathOf(find("item[properties~=nav]") ?? find("item[media-type*=dtbncx]"));
  // A book that lacks its contents or a chapter can still be read.
  const [contents, sizes] = await Promise.all([
    contentsPath ? readContents(archive, contentsPath).catch(() => []) : [],
    Promise.all(spine.map(({ path }) => (isFixedLayout ? 1 : archive.size(path).catch(() => 1)))),
  ]);
  return {
    chapters: withShares(spine, sizes),
    contents,
    language: find("language")?.textContent?.trim(),
    rightToLeft: find("spine[page-progression-direction=rtl]") !== null,
    isFixedLayout,
  };
}

function withShares(spine: Omit<Chapter, "from" | "to">[], sizes: number[]): Chapter[] {
  const total = sizes.reduce((sum, size) => sum + (size || 1), 0);
  let passed = 0;
  return spine.map((chapter, index) => {
    const from = passed / total;
    passed += sizes[index] || 1;
    return { ...chapter, from, to: passed / total };
  });
}

/** From the navigation document of EPUB 3, or the NCX of EPUB 2. */
async function readContents(archive: Archive, path: string): Promise<ContentsEntry[]> {
  const page = await archive.document(path);
  const list = page.querySelector("nav[*|type~=toc]") ?? page.querySelector("nav, navMap");
  return [...(list?.querySelectorAll("li, navPoint") ?? [])].flatMap((entry) => {
    const title = entry.querySelector("a, span, text")?.textContent?.trim();
    const link = entry.querySelector("a, content");
    const target = archive.resolve(link?.getAttribute("href") ?? link?.getAttribute("src"), path);
    return title && target ? [{ title, target, depth: depthOf(entry) }] : [];
  });
}

function depthOf(entry: Element): number {
  const parent = entry.parentElement?.closest("li, navPoint");
  return parent ? depthOf(parent) + 1 : 0;
}
