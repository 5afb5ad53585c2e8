import { hlsFileUrl } from "../../api/media";
import { fetchFile } from "../serverFiles";
import { describeFont } from "./openType";

/** A script may call a font by any of its names. */
async function loadFont(url: string, signal: AbortSignal): Promise<FontFace[]> {
  const bytes = await (await fetchFile(url, signal)).arrayBuffer();
  const { names, isBold, isItalic } = describeFont(bytes);
  const looks = { weight: isBold ? "bold" : "normal", style: isItalic ? "italic" : "normal" };
  return Promise.all(names.map((name) => new FontFace(name, bytes, looks).load()));
}

/** The fonts attached to a video. Text in one that is damaged is drawn in another. */
export async function loadFonts(fileId: string, signal: AbortSignal): Promise<FontFace[]> {
  const listing = await fetchFile(hlsFileUrl(fileId, "fonts.json"), signal);
  const attached: { url: string }[] = await listing.json();
  const loads = attached.map(({ url }) => loadFont(new URL(url, listing.url).href, signal));
  const results = await Promise.allSettled(loads);
  return results.flatMap((result) => (result.status === "fulfilled" ? result.value : []));
}
