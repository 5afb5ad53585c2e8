/** Readium leaves a move unanswered if its frame is swapped meanwhile. */
const MOVE_TIMEOUT_MS = 5000;

/** Runs moves one after another, as Readium loses its place when two overlap. */
export class MoveQueue {
  #last: Promise<void> = Promise.resolve();

  add(move: () => Promise<void>): Promise<void> {
    const result = this.#last.then(move);
    this.#last = result.catch(() => {});
    return result;
  }
}

/** Waits for one of Readium's callbacks. */
export function answer(ask: (done: () => void) => void): Promise<void> {
  return new Promise((resolve) => {
    setTimeout(resolve, MOVE_TIMEOUT_MS);
    ask(resolve);
  });
}
