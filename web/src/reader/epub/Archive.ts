import { fetchOk } from "../reading";

/** Chromium logs an error for each event handler that it parses. `sealChapter` does the guarding. */
const muteHandlers = (markup: string) =>
  markup.replace(/<[a-z][^<>]*>/gi, (tag) => tag.replace(/\s(?=on[a-z]+=)/gi, " data-"));

export function parseXml(markup: string): Document {
  const text = muteHandlers(markup);
  const strict = new DOMParser().parseFromString(text, "application/xhtml+xml");
  // Many books call HTML what is not well-formed XML.
  const isBroken = strict.querySelector("parsererror") !== null;
  return isBroken ? new DOMParser().parseFromString(text, "text/html") : strict;
}

/** The entries of one EPUB on the server. Paths are from its root, and encoded as in a URL. */
export class Archive {
  readonly root: string;

  constructor(fileId: string) {
    this.root = new URL(`/api/epub/${fileId}/resource/`, location.href).href;
  }

  /** The path, with its fragment, that `reference` means in the entry `from`, if in this book. */
  resolve(reference: string | null | undefined, from: string): string | undefined {
    if (!reference || !URL.canParse(reference, this.root + from)) return undefined;
    const { href } = new URL(reference, this.root + from);
    return href.startsWith(this.root) ? href.slice(this.root.length) : undefined;
  }

  async text(path: string): Promise<string> {
    return (await fetchOk(this.root + path)).text();
  }

  async document(path: string): Promise<Document> {
    return parseXml(await this.text(path));
  }

  async size(path: string): Promise<number> {
    const { headers } = await fetchOk(this.root + path, { headers: { Range: "bytes=0-0" } });
    return Number(headers.get("Content-Range")?.split("/")[1]);
  }

  async dataUrl(path: string): Promise<string> {
    const blob = await (await fetchOk(this.root + path)).blob();
    return new Promise((resolve, reject) => {
      const reader = new FileReader();
      reader.onload = () => resolve(String(reader.result));
      reader.onerror = () => reject(reader.error);
      reader.readAsDataURL(blob);
    });
  }
}
