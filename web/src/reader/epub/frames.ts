/** Names each frame that Readium loads into the container, and passes on the keys pressed in it. */
export function adoptFrames(container: HTMLElement, press: (event: KeyboardEvent) => void) {
  function adopt({ target: frame }: Event) {
    if (!(frame instanceof HTMLIFrameElement) || !frame.contentDocument) return;
    const page = frame.contentDocument;
    frame.title = "Text of the book";
    page.addEventListener("keydown", press);
    // It turns null once the reader is closed, when Readium's observers may still measure it.
    Object.defineProperty(page, "scrollingElement", {
      value: page.documentElement,
      configurable: true,
    });
  }
  container.addEventListener("load", adopt, { capture: true });
}
