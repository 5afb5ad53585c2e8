import { type RepeatMode, VideoQueueDocument } from "../api/generated";
import { request } from "../api/request";
import type { Role } from "../together/QueuePlayer";
import type { Bill } from "./bill";
import { Observable } from "./Observable";
import { Playback, type Start } from "./Playback";
import { type Programme, programmesOf, startWithin, type WatchedVersion } from "./programme";

export interface ScreeningState {
  /** The part of the queue around the current programme. */
  programmes: Programme[];
  programme: Programme;
  playback: Playback;
  repeatMode: RepeatMode;
}

/** Plays the programmes of a queue one after another, in one video element. */
export class Screening extends Observable<ScreeningState> {
  readonly #bill: Bill;
  #stopListening: () => void;
  #isStopped = false;

  constructor(
    video: HTMLVideoElement,
    bill: Bill,
    readonly role: Role,
  ) {
    const { programmes, first, version, settings, startAt } = bill;
    const start = { position: startWithin(version, startAt), paused: false, choices: {} };
    const playback = new Playback(video, version, settings, start);
    super({ programmes, programme: first, playback, repeatMode: "NONE" });
    this.#bill = bill;
    this.#stopListening = this.#listenTo(playback);
  }

  /** The programme after (1) or before (-1) the current one. A follower goes where it is led. */
  neighbour(step: 1 | -1): Programme | undefined {
    const { programmes, programme } = this.state;
    const index = programmes.findIndex(({ id }) => id === programme.id);
    return index < 0 || this.role === "follower" ? undefined : programmes[index + step];
  }

  move(step: 1 | -1) {
    const programme = this.neighbour(step);
    if (programme) this.#show(programme, step > 0 ? programme.resumeAt : 0);
  }

  async skipTo(itemId: string) {
    const find = () => this.state.programmes.find(({ id }) => id === itemId);
    if (!find()) await this.reloadQueue();
    const programme = find();
    if (programme && programme.id !== this.state.programme.id) this.#show(programme, 0);
  }

  setVersion(version: WatchedVersion) {
    const { position, paused, choices } = this.state.playback.state;
    this.#play(this.state.programme, version, { position, paused, choices });
  }

  setRepeatMode(repeatMode: RepeatMode) {
    this.update({ repeatMode });
    this.announce("milestone");
  }

  async reloadQueue() {
    const { queueId: id } = this.#bill;
    if (!id) return;
    // What is known of the queue will do until the next programme asks again.
    const reply = await request(VideoQueueDocument, { id }).catch(() => undefined);
    if (reply?.getPlayQueue) this.update({ programmes: programmesOf(reply.getPlayQueue) });
  }

  stop() {
    this.#isStopped = true;
    this.#stopListening();
    this.state.playback.stop();
  }

  #show(programme: Programme, position: number) {
    // The place in the programme that is being left decides whether it counts as watched.
    this.announce("milestone");
    const { choices } = this.state.playback.state;
    this.#play(programme, programme.versions[0], { position, paused: false, choices });
    void this.reloadQueue();
  }

  #play(programme: Programme, version: WatchedVersion, start: Start) {
    if (this.#isStopped) return;
    const { video, settings } = this.state.playback;
    this.#stopListening();
    this.state.playback.stop();
    const position = startWithin(version, start.position);
    const playback = new Playback(video, version, settings, { ...start, position });
    this.#stopListening = this.#listenTo(playback);
    this.update({ programme, playback });
  }

  #listenTo(playback: Playback) {
    return playback.on("milestone", () => {
      const following = playback.state.ended ? this.#following() : undefined;
      if (following) this.#show(following.programme, following.position);
      else this.announce("milestone");
    });
  }

  #following() {
    const { programme, repeatMode } = this.state;
    if (this.role === "follower") return undefined;
    if (repeatMode === "ONE") return { programme, position: 0 };
    const next = this.neighbour(1);
    if (next) return { programme: next, position: next.resumeAt };
    const [earliest] = this.#bill.programmes;
    return repeatMode === "ALL" && earliest ? { programme: earliest, position: 0 } : undefined;
  }
}
