import type { AudioFileFragment } from "../api/generated";
import { originalUrl } from "../api/media";
import { attachStream } from "./stream";

export type DeckEvent = "ready" | "time" | "playing" | "paused" | "ended" | "failed";

export interface Sound {
  volume: number;
  speed: number;
  gain: number;
}

let context: AudioContext | undefined;

/** One file in one audio element. Of two, one plays while the other gets ready. */
export class Deck {
  readonly #element = document.body.appendChild(new Audio());
  readonly #life = new AbortController();
  #amplifier?: GainNode;
  #source?: MediaElementAudioSourceNode;
  /** Stands in for the element's clock until it has loaded. */
  #pendingTime: number | undefined;
  #isStreamed = false;
  #shouldPlay = false;
  hasFailed = false;

  constructor(
    readonly file: AudioFileFragment,
    startAt: number,
    readonly onEvent: (deck: Deck, event: DeckEvent) => void,
  ) {
    const element = this.#element;
    const on = (type: keyof HTMLMediaElementEventMap, listener: () => void) =>
      element.addEventListener(type, listener, { signal: this.#life.signal });
    this.#pendingTime = startAt;
    on("loadedmetadata", () => this.#begin());
    on("timeupdate", () => onEvent(this, "time"));
    on("playing", () => onEvent(this, "playing"));
    on("ended", () => onEvent(this, "ended"));
    on("error", () => (this.#isStreamed ? this.#fail() : this.#stream()));
    // The system pauses too, as when headphones are pulled out.
    on("pause", () => {
      if (element.paused && !element.ended && !element.error && this.isReady && this.#shouldPlay) {
        onEvent(this, "paused");
      }
    });
    element.preload = "auto";
    if (element.canPlayType(file.mimeType ?? "")) element.src = originalUrl(file.id);
    else this.#stream();
  }

  get isReady() {
    return this.#pendingTime === undefined;
  }

  get isRunning() {
    return !this.#element.paused && this.#element.readyState >= HTMLMediaElement.HAVE_FUTURE_DATA;
  }

  get hasEnded() {
    return this.#element.ended;
  }

  get time() {
    return this.#pendingTime ?? this.#element.currentTime;
  }

  /** As decoded, which can be more exact than the server's. Not a number until it is ready. */
  get duration() {
    return this.#element.duration;
  }

  seek(time: number) {
    if (this.isReady) this.#element.currentTime = time;
    else this.#pendingTime = time;
  }

  /** Web Audio lets music be made louder than its file, and start without a delay. */
  amplify() {
    context ??= new AudioContext();
    this.#amplifier = new GainNode(context);
    this.#source = context.createMediaElementSource(this.#element);
    this.#source.connect(this.#amplifier).connect(context.destination);
  }

  setSound({ volume, speed, gain }: Sound) {
    this.#element.defaultPlaybackRate = speed;
    this.#element.playbackRate = speed;
    if (this.#amplifier) this.#amplifier.gain.value = volume * gain;
    else this.#element.volume = volume;
  }

  play() {
    this.#shouldPlay = true;
    if (this.#amplifier) void context?.resume();
    this.#element.play().catch((error: DOMException) => {
      if (error.name === "NotAllowedError") this.onEvent(this, "paused");
    });
  }

  pause() {
    this.#shouldPlay = false;
    this.#element.pause();
  }

  close() {
    this.#life.abort();
    this.#source?.disconnect();
    this.#amplifier?.disconnect();
    this.#element.removeAttribute("src");
    this.#element.load();
    this.#element.remove();
  }

  #begin() {
    if (this.#pendingTime) this.#element.currentTime = this.#pendingTime;
    this.#pendingTime = undefined;
    if (this.#shouldPlay) this.play();
    this.onEvent(this, "ready");
  }

  #stream() {
    this.#isStreamed = true;
    this.#pendingTime = this.time;
    const onFailure = () => this.#fail();
    const { signal } = this.#life;
    attachStream(this.file.id, {
      element: this.#element,
      startAt: this.time,
      signal,
      onFailure,
    }).catch(onFailure);
  }

  #fail() {
    this.hasFailed = true;
    this.onEvent(this, "failed");
  }
}
