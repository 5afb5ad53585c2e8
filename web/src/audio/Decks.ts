import { Deck, type DeckEvent, type Sound } from "./Deck";
import { type Entry, runsInto } from "./entries";

/** About what a loaded element takes to sound, so the next track is started that much early. */
const START_DELAY_S = 0.006;
/** Longer than the time between two `timeupdate` events. */
const TIMER_RANGE_S = 1;
const PRELOAD_S = 30;
/** A track that has handed over is left to play its last samples. */
const RUN_OUT_MS = 500;

/** Plays entries one after another without a gap. */
export class Decks {
  #entry?: Entry;
  #active?: Deck;
  #standby?: Deck;
  #speed = 1;
  #endTimer?: ReturnType<typeof setTimeout>;

  /** `ended` comes at the end of the entry, which need not be that of its file. */
  constructor(
    readonly onEvent: (event: DeckEvent) => void,
    readonly following: () => Entry | undefined,
  ) {}

  get active() {
    return this.#active;
  }

  /** `atEnd` says that the entry before it has just played out. */
  load(entry: Entry, time: number, atEnd: boolean) {
    const [before, old] = [this.#entry, this.#active];
    clearTimeout(this.#endTimer);
    this.#entry = entry;
    if (old && before && old.file.id === entry.file?.id && !old.hasFailed) {
      if (!(atEnd && runsInto(before, entry))) old.seek(time);
      return;
    }
    this.#active = this.#prepare(entry, time);
    this.#standby = undefined;
    if (this.#active?.time !== time) this.#active?.seek(time);
    if (atEnd) setTimeout(() => old?.close(), RUN_OUT_MS);
    else old?.close();
  }

  setSound(sound: Sound) {
    this.#speed = sound.speed;
    this.#active?.setSound(sound);
  }

  close() {
    clearTimeout(this.#endTimer);
    this.#active?.close();
    this.#standby?.close();
    this.#active = this.#standby = undefined;
  }

  #prepare({ file, isSpoken }: Entry, time: number): Deck | undefined {
    if (this.#standby?.file.id === file?.id && !this.#standby?.hasFailed) return this.#standby;
    this.#standby?.close();
    this.#standby = file && new Deck(file, time, (deck, event) => this.#handle(deck, event));
    if (!isSpoken) this.#standby?.amplify();
    return this.#standby;
  }

  #handle(deck: Deck, event: DeckEvent) {
    if (deck !== this.#active) return;
    this.onEvent(event);
    if (event === "time" || event === "playing") this.#watchForEnd();
  }

  /** The `ended` event comes too late for a seamless start, and never at a chapter mark. */
  #watchForEnd(isDue = false) {
    clearTimeout(this.#endTimer);
    const [deck, entry, next] = [this.#active, this.#entry, this.following()];
    if (!deck?.isRunning || !entry) return;
    const endsAtMark = entry.isSpoken && entry.end > 0 && entry.end < deck.duration - 1;
    const left = ((endsAtMark ? entry.end : deck.duration) - deck.time) / this.#speed;
    const changesFile = next && next.file?.id !== deck.file.id;
    if (changesFile && left < PRELOAD_S && !this.#hasStandby(next)) {
      this.#prepare(next, next.resumeAt);
    }
    if (!endsAtMark && !changesFile) return;
    const wait = endsAtMark ? left : left - START_DELAY_S;
    if (wait <= (isDue ? START_DELAY_S : 0)) this.onEvent("ended");
    else if (wait < TIMER_RANGE_S) {
      this.#endTimer = setTimeout(() => this.#watchForEnd(true), wait * 1000);
    }
  }

  #hasStandby(entry: Entry) {
    return this.#standby?.file.id === entry.file?.id;
  }
}
