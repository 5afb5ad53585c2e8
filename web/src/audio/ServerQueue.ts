import {
  AddAlbumToAudioQueueDocument,
  AddToAudioQueueDocument,
  type AudioQueueFragment,
  CentreAudioQueueDocument,
  type MediaType,
  MoveInAudioQueueDocument,
  type PlayState,
  ReadAudioQueueDocument,
  RemoveFromAudioQueueDocument,
} from "../api/generated";
import { request } from "../api/request";
import { showProblem } from "./current";
import { type Entry, toEntry } from "./entries";

type Answer = Promise<{ queue: AudioQueueFragment | null }>;

export const entriesOf = (queue: AudioQueueFragment): Entry[] =>
  (queue.playQueueItems ?? []).flatMap((item) => toEntry(item) ?? []);

/** A queue on the server, which shows ten entries on each side of the current one. */
export class ServerQueue {
  #lastTurn: Promise<unknown> = Promise.resolve();

  constructor(
    readonly id: string,
    readonly onEntries: (entries: Entry[]) => void,
  ) {}

  reload() {
    return this.#take(() => request(ReadAudioQueueDocument, { id: this.id }));
  }

  /** Makes an entry the current one, and so brings those around it into view. */
  centreOn(itemId: string, seconds: number, playState: PlayState) {
    const variables = { id: this.id, itemId, positionMs: Math.round(seconds * 1000), playState };
    return this.#take(() => request(CentreAudioQueueDocument, variables));
  }

  /** Walks back to the beginning, which may be out of view. */
  async findFirst(entries: Entry[]): Promise<Entry | undefined> {
    const [first] = entries;
    if (!first) return undefined;
    const earlier = await this.centreOn(first.id, first.start, "PLAYING");
    return earlier[0]?.id === first.id ? earlier.find(({ file }) => file) : this.findFirst(earlier);
  }

  /** Without `after`, at the end. */
  add(type: MediaType, mediaId: string, after?: string) {
    this.#edit(() => request(AddToAudioQueueDocument, { id: this.id, type, mediaId, after }));
  }

  addAlbum(albumId: string) {
    this.#edit(() => request(AddAlbumToAudioQueueDocument, { id: this.id, albumId }));
  }

  /** Without `after`, to the front. */
  move(itemId: string, after: string | undefined) {
    this.#edit(() => request(MoveInAudioQueueDocument, { id: this.id, itemId, after }));
  }

  remove(itemId: string) {
    this.#edit(() => request(RemoveFromAudioQueueDocument, { id: this.id, itemId }));
  }

  #edit(ask: () => Answer) {
    this.#take(ask).catch(showProblem);
  }

  /** One at a time, so that an older view never replaces a newer one. */
  #take(ask: () => Answer): Promise<Entry[]> {
    const turn = this.#lastTurn.then(ask).then(({ queue }) => {
      const entries = queue ? entriesOf(queue) : [];
      this.onEntries(entries);
      return entries;
    });
    this.#lastTurn = turn.catch(() => undefined);
    return turn;
  }
}
