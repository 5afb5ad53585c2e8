// EPUB Canonical Fragment Identifiers, https://idpf.org/epub/linking/cfi/. They name a place in the
// text, so it holds at any type size, and other readers know them. Even steps count elements, and
// odd steps the text between them.

export interface Point {
  node: Node;
  offset: number;
}

export interface Cfi {
  chapter: number;
  /** From the chapter's body. */
  steps: number[];
  offset: number;
}

function stepTo(node: Node): number {
  let elementsBefore = 0;
  for (let other = node.previousSibling; other; other = other.previousSibling) {
    if (other.nodeType === Node.ELEMENT_NODE) elementsBefore += 1;
  }
  return elementsBefore * 2 + (node.nodeType === Node.ELEMENT_NODE ? 2 : 1);
}

function stepsTo(node: Node): number[] {
  const { parentNode, ownerDocument } = node;
  return parentNode && node !== ownerDocument?.body ? [...stepsTo(parentNode), stepTo(node)] : [];
}

/** Without a point, it names the start of the chapter. */
export function formatCfi(chapter: number, point: Point | undefined): string {
  const steps = point ? stepsTo(point.node).map((step) => `/${step}`) : [];
  const offset = point?.node.nodeType === Node.TEXT_NODE ? `:${point.offset}` : "";
  return `epubcfi(/6/${(chapter + 1) * 2}!/4${steps.join("")}${offset})`;
}

/** Of a range, it gives the start. */
export function parseCfi(location: string): Cfi | undefined {
  const plain = location.replace(/\[.*?\]/g, "").replace(",", "");
  const match = /^epubcfi\(\/\d+\/(\d+)!\/\d+((?:\/\d+)*)(?::(\d+))?/.exec(plain);
  if (!match) return undefined;
  const [, spineStep, path = "", offset = 0] = match;
  const steps = path.split("/").slice(1).map(Number);
  return { chapter: Number(spineStep) / 2 - 1, steps, offset: Number(offset) };
}

/** Goes as far along the steps as the document allows. */
export function findPoint({ body }: Document, { steps, offset }: Cfi): Point {
  let node: Node = body;
  for (const step of steps) {
    const child: Node | undefined = [...node.childNodes].find((one) => stepTo(one) === step);
    if (!child) break;
    node = child;
  }
  return { node, offset };
}
