// A chapter is set in columns side by side, and a page is the part of them that is in its frame.
import type { Point } from "./cfi";

/** The boxes of the text from this point to the end of its node, or of the whole element. */
function boxesFrom({ node, offset }: Point, length = Number.POSITIVE_INFINITY): DOMRect[] {
  const range = new Range();
  if (node.nodeType === Node.TEXT_NODE) {
    const end = node.nodeValue?.length ?? 0;
    range.setStart(node, Math.min(offset, end));
    range.setEnd(node, Math.min(offset + length, end));
  } else range.selectNode(node);
  return [...range.getClientRects()];
}

/** The first word or picture on the open page. */
export function firstInView(frame: Window): Point | undefined {
  const isInView = ({ left, right }: DOMRect) => right > 1 && left < frame.innerWidth - 1;
  const walker = frame.document.createTreeWalker(frame.document.body);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const isPicture = node.nodeName === "img";
    if (!isPicture && !node.nodeValue?.trim()) continue;
    if (!boxesFrom({ node, offset: 0 }).some(isInView)) continue;
    if (isPicture) return { node, offset: 0 };
    // Scripts without spaces are tried every few letters.
    for (const { index: offset } of node.nodeValue?.matchAll(/\S{1,12}/g) ?? []) {
      if (boxesFrom({ node, offset }, 1).every(isInView)) return { node, offset };
    }
  }
  return undefined;
}

/** The share of the chapter that lies before this point. */
export function shareBefore(frame: Window, point: Point): number {
  const [box] = boxesFrom(point, 1);
  if (!box) return 0;
  const { body, documentElement } = frame.document;
  const isRightToLeft = frame.getComputedStyle(body).direction === "rtl";
  const intoPage = isRightToLeft ? frame.innerWidth - box.right : box.left;
  return (Math.abs(frame.scrollX) + intoPage) / documentElement.scrollWidth;
}

/** The share of the chapter up to the end of the open page. It is exactly 1 on the last. */
export function shareSeen(frame: Window): number {
  const seen = Math.abs(frame.scrollX) + frame.innerWidth;
  const { scrollWidth } = frame.document.documentElement;
  return scrollWidth - seen < frame.innerWidth / 4 ? 1 : seen / scrollWidth;
}
