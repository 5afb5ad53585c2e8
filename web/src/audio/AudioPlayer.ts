import type { CreatePlayQueueInput, RepeatMode } from "../api/generated";
import { Listeners } from "../Listeners";
import type { QueuePlace, QueuePlayer, Role } from "../together/QueuePlayer";
import { showProblem } from "./current";
import type { DeckEvent } from "./Deck";
import { Decks } from "./Decks";
import { type Entry, neighbour } from "./entries";
import { releaseMediaSession } from "./mediaSession";
import { rememberedLevel, rememberLevel } from "./remembered";
import { gainOf } from "./replayGain";
import { ServerQueue } from "./ServerQueue";

/** Later than this in an entry, "previous" goes back to its start. */
const RESTART_AFTER_S = 3;

export interface AudioState {
  entries: Entry[];
  entry: Entry;
  /** Seconds into the entry's file. */
  time: number;
  isPlaying: boolean;
  repeatMode: RepeatMode;
  volume: number;
  /** Of speech. Music is never sped up. */
  speed: number;
  /** When to pause: at a time of the clock, or at the end of the entry. */
  sleepAt?: number | "end";
}

export interface Programme {
  queueId: string;
  role: Role;
  isShuffled: boolean;
  /** Unknown for a queue that was made elsewhere. */
  source?: CreatePlayQueueInput;
}

interface Observer {
  onState(state: AudioState): void;
  onStop(): void;
}

export class AudioPlayer implements QueuePlayer {
  readonly queueId: string;
  readonly queue: ServerQueue;
  readonly #milestoneListeners = new Listeners();
  readonly #decks = new Decks(
    (event) => this.#handle(event),
    () => this.#following(),
  );
  #hasStarted = false;
  #isStopped = false;
  state: AudioState;

  constructor(
    readonly programme: Programme,
    start: Omit<AudioState, "volume" | "speed">,
    readonly observer: Observer,
  ) {
    this.queueId = programme.queueId;
    this.queue = new ServerQueue(this.queueId, (entries) => this.#showEntries(entries));
    this.state = { ...start, volume: rememberedLevel("volume"), speed: rememberedLevel("speed") };
    this.#load(start.entry, start.time);
  }

  place(): QueuePlace | undefined {
    const { entry, isPlaying, repeatMode } = this.state;
    const deck = this.#decks.active;
    if (!this.#hasStarted || !deck?.isReady) return undefined;
    const positionMs = Math.round(deck.time * 1000);
    return { queueId: this.queueId, itemId: entry.id, positionMs, isPlaying, repeatMode };
  }

  onMilestone(listener: () => void) {
    return this.#milestoneListeners.add(listener);
  }

  play() {
    const { entry, time, sleepAt } = this.state;
    this.#change({ isPlaying: true, sleepAt: isPast(sleepAt) ? undefined : sleepAt });
    // Left to itself, an element that has ended goes back to the start of the whole file.
    if (this.#decks.active?.hasEnded) this.#load(entry, entry.start);
    else if (this.#decks.active?.hasFailed) this.#load(entry, time);
    else this.#decks.active?.play();
  }

  pause() {
    this.#decks.active?.pause();
    this.#change({ isPlaying: false });
    this.#announce();
  }

  makeWay() {
    if (this.state.isPlaying) this.pause();
    releaseMediaSession();
  }

  seek(positionMs: number) {
    const { start, end } = this.state.entry;
    const time = Math.max(start, Math.min(positionMs / 1000, end || Number.POSITIVE_INFINITY));
    this.#decks.active?.seek(time);
    this.#change({ time });
    this.#announce();
  }

  skipBy(seconds: number) {
    this.seek((this.state.time + seconds) * 1000);
  }

  next() {
    const { entries, entry, repeatMode } = this.state;
    const next = neighbour(entries, entry, "after");
    if (next) this.#goTo(next);
    else if (repeatMode === "ALL") this.#startOver();
  }

  previous() {
    const { entries, entry, time } = this.state;
    const previous = neighbour(entries, entry, "before");
    if (previous && time - entry.start < RESTART_AFTER_S) this.#goTo(previous);
    else this.seek(entry.start * 1000);
  }

  skipTo(itemId: string) {
    const goAmong = (entries: Entry[]) => {
      const entry = entries.find(({ id, file }) => id === itemId && file);
      if (entry) this.#goTo(entry, entries);
      return entry;
    };
    if (!goAmong(this.state.entries)) this.queue.reload().then(goAmong, showProblem);
  }

  setRepeatMode(repeatMode: RepeatMode) {
    this.#change({ repeatMode });
    this.#announce();
  }

  setLevel(name: "volume" | "speed", level: number) {
    rememberLevel(name, level);
    this.#change({ [name]: level });
    this.#applySound();
  }

  setSleep(sleepAt: AudioState["sleepAt"]) {
    this.#change({ sleepAt });
  }

  reloadQueue() {
    this.queue.reload().catch(showProblem);
  }

  stop() {
    if (this.#isStopped) return;
    this.#isStopped = true;
    this.observer.onStop();
    this.#decks.close();
  }

  #following(): Entry | undefined {
    const { entries, entry, repeatMode } = this.state;
    return repeatMode === "ONE" ? entry : neighbour(entries, entry, "after");
  }

  #handle(event: DeckEvent) {
    if (event === "ended") return this.#finishEntry();
    this.#change({ time: this.#decks.active?.time ?? 0 });
    if (event === "playing" || (event === "ready" && this.programme.role === "follower")) {
      this.#hasStarted = true;
    }
    if (event === "playing" || event === "ready") this.#announce();
    if (event === "failed") showProblem(`“${this.state.entry.title}” could not be played.`);
    if (event === "failed" || event === "paused") this.pause();
    if (isPast(this.state.sleepAt)) this.#fallAsleep();
  }

  #finishEntry() {
    this.#announce();
    if (this.state.sleepAt === "end") this.#fallAsleep();
    const next = this.#following();
    if (next) return this.#goTo(next, this.state.entries, true);
    if (this.state.repeatMode === "ALL") this.#startOver();
    else this.pause();
  }

  #fallAsleep() {
    this.setSleep(undefined);
    this.pause();
  }

  #startOver() {
    const { entries } = this.state;
    // A follower may not move the queue, and is taken along by its owner.
    if (this.programme.role === "follower") return;
    this.queue.findFirst(entries).then((first) => first && this.#goTo(first), showProblem);
  }

  #goTo(entry: Entry, entries = this.state.entries, atEnd = false) {
    if (this.#isStopped) return;
    const time = entry.id === this.state.entry.id ? entry.start : entry.resumeAt;
    this.state = { ...this.state, entries };
    this.#load(entry, time, atEnd);
    this.#announce();
    const playState = this.state.isPlaying ? "PLAYING" : "PAUSED";
    const isOwner = this.programme.role === "owner";
    const view = isOwner ? this.queue.centreOn(entry.id, time, playState) : this.queue.reload();
    // Without an answer the entries in view still play, and the next one asks again.
    view.then(
      () => this.#announce(),
      () => undefined,
    );
  }

  #load(entry: Entry, time: number, atEnd = false) {
    this.state = { ...this.state, entry, time };
    this.#decks.load(entry, time, atEnd);
    this.#applySound();
    if (this.state.isPlaying) this.#decks.active?.play();
    this.#change({});
  }

  #applySound() {
    const { entry, entries, volume, speed } = this.state;
    const gain = gainOf(entry, entries, this.programme.isShuffled);
    this.#decks.setSound({ volume, gain, speed: entry.isSpoken ? speed : 1 });
  }

  #showEntries(entries: Entry[]) {
    if (entries.some(({ id }) => id === this.state.entry.id)) this.#change({ entries });
  }

  #change(change: Partial<AudioState>) {
    this.state = { ...this.state, ...change };
    if (!this.#isStopped) this.observer.onState(this.state);
  }

  #announce() {
    this.#milestoneListeners.notify();
  }
}

const isPast = (sleepAt: AudioState["sleepAt"]) =>
  typeof sleepAt === "number" && sleepAt <= Date.now();
