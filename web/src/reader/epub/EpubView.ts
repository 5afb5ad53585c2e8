import { EpubNavigator, EpubPreferences, type IEpubPreferences } from "@readium/navigator";
import type { Locator, Publication } from "@readium/shared";
import type { Step } from "../controls";
import { BEGINNING, type Place } from "../reading";
import { findPoint, formatCfi, type Point, parseCfi } from "./cfi";
import { adoptFrames } from "./frames";
import { firstInView, shareBefore, shareSeen } from "./geometry";
import { answer, MoveQueue } from "./moves";
import type { Outline } from "./outline";
import { toLocator } from "./publication";

const SETTLE_AFTER_RESIZE_MS = 250;
/** Readium takes a progression of zero as no wish to move. */
const CHAPTER_START = 1e-9;

export interface EpubPlace extends Place {
  chapter: number;
}

export interface EpubEvents {
  /** `isByReader` is false where the book was only opened or set anew. */
  move: (place: EpubPlace, isByReader: boolean) => void;
  tap: (across: number) => void;
  press: (event: KeyboardEvent) => void;
}

/** Shows a book through Readium, one move at a time, and tells places as CFIs. */
export class EpubView {
  readonly #navigator: EpubNavigator;
  readonly #container: HTMLElement;
  readonly #outline: Outline;
  readonly #events: EpubEvents;
  #preferences: IEpubPreferences;
  readonly #moves = new MoveQueue();
  #resizeTimer: number | undefined;
  #isArranging = true;
  #seekTarget: number | undefined;
  /** Where the reader last went, which setting the text anew must not shift. */
  #place = BEGINNING;
  #shown: EpubPlace | undefined;

  constructor(
    container: HTMLElement,
    book: { publication: Publication; outline: Outline },
    preferences: IEpubPreferences,
    events: EpubEvents,
  ) {
    this.#outline = book.outline;
    this.#events = events;
    this.#preferences = preferences;
    this.#container = container;
    adoptFrames(container, events.press);
    const ignore = () => {};
    const tap = ({ x }: { x: number }) => {
      // Pages with a fixed layout are scaled and paired, and only Readium knows their edges.
      if (book.outline.isFixedLayout) return false;
      events.tap(x / devicePixelRatio / container.clientWidth);
      return true;
    };
    const listeners = {
      positionChanged: () => this.#report(),
      tap,
      click: tap,
      miscPointer: () => events.tap(0.5),
      handleLocator: ({ href, locations }: Locator) => {
        const root = book.publication.baseURL ?? "";
        if (href.startsWith(root))
          this.follow([href.slice(root.length), ...locations.fragments].join("#"));
        else if (/^https?:/.test(href)) window.open(href, "_blank", "noreferrer");
        return true;
      },
      frameLoaded: ignore,
      zoom: ignore,
      scroll: ignore,
      customEvent: ignore,
      textSelected: ignore,
      contentProtection: ignore,
      contextMenu: ignore,
      peripheral: ignore,
    };
    const positions = book.outline.chapters.map((chapter, index) => toLocator(chapter, index));
    const configuration = { preferences, defaults: {} };
    this.#navigator = new EpubNavigator(
      container,
      book.publication,
      listeners,
      positions,
      undefined,
      configuration,
    );
  }

  open(place: Place): Promise<void> {
    this.#place = place;
    window.addEventListener("resize", this.#onResize);
    return this.#arrange(async () => {
      await this.#navigator.load();
      await this.#goToPlace(place);
    });
  }

  /** Keeps the words that were at the top of the page in view. */
  restyle(preferences: IEpubPreferences) {
    if (preferences === this.#preferences) return;
    this.#preferences = preferences;
    void this.#arrange(async () => {
      await this.#navigator.submitPreferences(new EpubPreferences(preferences));
      await this.#goToPlace(this.#place);
    });
  }

  turn(step: Step) {
    const method = step === 1 ? "goForward" : "goBackward";
    void this.#moves.add(() => answer((done) => this.#navigator[method](false, done)));
  }

  /** Of many calls in a row, as from a slider, those that are overtaken are skipped. */
  seek(progress: number) {
    this.#seekTarget = progress;
    void this.#moves.add(async () => {
      if (this.#seekTarget === progress) await this.#goToPlace({ location: "", progress });
    });
  }

  /** `target` is a chapter's path, and perhaps a fragment. */
  follow(target: string) {
    const [path, id = ""] = target.split("#");
    const chapter = this.#outline.chapters.findIndex((one) => one.path === path);
    void this.#moves.add(() =>
      this.#goToPoint(chapter, (page) => {
        const node = page.getElementById(decodeURIComponent(id));
        return node ? { node, offset: 0 } : undefined;
      }),
    );
  }

  close() {
    window.removeEventListener("resize", this.#onResize);
    clearTimeout(this.#resizeTimer);
    void this.#moves.add(() => {
      // Readium would wait for a farewell from frames that have already left the page.
      this.#container.replaceChildren();
      return this.#navigator.destroy();
    });
  }

  /** Readium would keep the distance scrolled, which is other text once the lines are set anew. */
  readonly #onResize = () => {
    this.#isArranging = true;
    clearTimeout(this.#resizeTimer);
    this.#resizeTimer = setTimeout(
      () => this.#arrange(() => this.#goToPlace(this.#place)),
      SETTLE_AFTER_RESIZE_MS,
    );
  };

  #arrange(move: () => Promise<void>): Promise<void> {
    return this.#moves.add(async () => {
      this.#isArranging = true;
      await move().finally(() => {
        this.#isArranging = false;
      });
    });
  }

  async #goToPlace({ location, progress }: Place) {
    const { chapters } = this.#outline;
    const cfi = parseCfi(location);
    if (cfi && chapters[cfi.chapter]) {
      return this.#goToPoint(cfi.chapter, (page) => findPoint(page, cfi));
    }
    const index = chapters.findIndex(({ to }) => progress <= to);
    const { from = 0, to = 1 } = chapters[index] ?? {};
    // A progress names the end of a page, which is also the start of the next.
    await this.#go(index, (progress - from) / (to - from) - 0.001);
  }

  async #goToPoint(chapter: number, find: (page: Document) => Point | undefined) {
    // A point can be measured only once its chapter is laid out.
    if (this.#shown?.chapter !== chapter) await this.#go(chapter, 0);
    const frame = this.#frame;
    const point = frame && find(frame.document);
    await this.#go(chapter, point ? shareBefore(frame, point) : 0);
  }

  async #go(index: number, progression: number) {
    const chapter = this.#outline.chapters[index];
    if (!chapter) return;
    const locator = toLocator(chapter, index, Math.min(1, Math.max(CHAPTER_START, progression)));
    await answer((done) => this.#navigator.go(locator, false, done));
  }

  get #frame(): Window | undefined {
    return this.#navigator._cframes.find(Boolean)?.iframe.contentWindow ?? undefined;
  }

  #report() {
    const { chapters, isFixedLayout } = this.#outline;
    const { viewport, currentLocator } = this.#navigator;
    const href = isFixedLayout ? viewport.readingOrder.at(-1) : currentLocator.href;
    const index = chapters.findIndex(({ path }) => path === href);
    const [chapter, frame] = [chapters[index], this.#frame];
    if (!chapter || !frame) return;
    const unseen = isFixedLayout ? 0 : 1 - shareSeen(frame);
    const place = {
      chapter: index,
      location: formatCfi(index, isFixedLayout ? undefined : firstInView(frame)),
      progress: chapter.to - unseen * (chapter.to - chapter.from),
    };
    const isByReader = !this.#isArranging && place.location !== this.#shown?.location;
    this.#shown = place;
    if (isByReader) this.#place = place;
    this.#events.move(place, isByReader);
  }
}
