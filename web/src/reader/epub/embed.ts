import type { Archive } from "./Archive";

const IMPORT = /@import\s+(?:url\(\s*)?["']?([^"');]+)["']?\s*\)?([^;]*);/gi;
const URL_VALUE = /url\(\s*(?:"([^"]*)"|'([^']*)'|([^)\s]*))\s*\)/gi;
const COMMENT_OR_NAMESPACE = /\/\*.*?\*\/|(@namespace[^;(]*)url\(\s*["']?([^"')]*)["']?\s*\)/gis;
const MAX_IMPORT_DEPTH = 3;

async function replaceEach(
  text: string,
  pattern: RegExp,
  replace: (match: RegExpExecArray) => Promise<string>,
): Promise<string> {
  const replacements = await Promise.all([...text.matchAll(pattern)].map(replace));
  return text.replace(pattern, () => replacements.shift() ?? "");
}

/** A picture or font as a `data:` URL; nothing if it is missing or lies outside the book. */
export async function embedFile(archive: Archive, reference: string, from: string) {
  if (reference.startsWith("data:") || reference.startsWith("#")) return reference;
  const path = archive.resolve(reference, from);
  return path ? archive.dataUrl(path).catch(() => undefined) : undefined;
}

/** A style sheet's rules with all that they refer to; none if it is missing or outside the book. */
export async function embedSheet(archive: Archive, reference: string, from: string, depth = 0) {
  const path = archive.resolve(reference, from);
  if (!path || depth > MAX_IMPORT_DEPTH) return "";
  return embedInCss(archive, await archive.text(path).catch(() => ""), path, depth);
}

export async function embedInCss(
  archive: Archive,
  css: string,
  from: string,
  depth = 0,
): Promise<string> {
  // Neither names a file, whatever `url()` it holds.
  const rules = css.replace(COMMENT_OR_NAMESPACE, (_, rule, name) =>
    rule ? `${rule}"${name}"` : "",
  );
  const imported = await replaceEach(rules, IMPORT, async ([, reference = "", media = ""]) => {
    const sheet = await embedSheet(archive, reference, from, depth + 1);
    return media.trim() ? `@media ${media} {${sheet}}` : sheet;
  });
  return replaceEach(imported, URL_VALUE, async ([whole, ...forms]) => {
    const reference = forms.join("");
    const url = await embedFile(archive, reference, from);
    if (url === reference) return whole;
    return url ? `url("${url}")` : "none";
  });
}
