// Browsers draw a font but do not tell its names. The layout read here is that of
// https://learn.microsoft.com/typography/opentype/spec/otff

const FAMILY_NAME = 1;
const FULL_NAME = 4;
const MACINTOSH = 1;
const MAC_STYLE_OFFSET = 44;

function textAt(font: DataView, start: number, length: number, encoding = "ascii"): string {
  return new TextDecoder(encoding).decode(new Uint8Array(font.buffer, start, length));
}

/** In a collection, that of the first font, which is the one a browser uses. */
function findTable(font: DataView, tag: string): number {
  const header = textAt(font, 0, 4) === "ttcf" ? font.getUint32(12) : 0;
  for (let index = 0; index < font.getUint16(header + 4); index++) {
    const record = header + 12 + index * 16;
    if (textAt(font, record, 4) === tag) return font.getUint32(record + 8);
  }
  throw new Error(`The font has no ${tag} table.`);
}

function namesOf(font: DataView): string[] {
  const table = findTable(font, "name");
  const strings = table + font.getUint16(table + 4);
  const names = new Set<string>();
  for (let index = 0; index < font.getUint16(table + 2); index++) {
    const record = table + 6 + index * 12;
    if (![FAMILY_NAME, FULL_NAME].includes(font.getUint16(record + 6))) continue;
    const encoding = font.getUint16(record) === MACINTOSH ? "macintosh" : "utf-16be";
    const start = strings + font.getUint16(record + 10);
    names.add(textAt(font, start, font.getUint16(record + 8), encoding));
  }
  return [...names];
}

/** Throws if the bytes are not a TrueType or OpenType font. */
export function describeFont(bytes: ArrayBuffer) {
  const font = new DataView(bytes);
  const style = font.getUint16(findTable(font, "head") + MAC_STYLE_OFFSET);
  return { names: namesOf(font), isBold: (style & 1) !== 0, isItalic: (style & 2) !== 0 };
}
