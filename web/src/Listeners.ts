/** Those who want to hear that something has changed. */
export class Listeners {
  readonly #listeners = new Set<() => void>();

  /** Returns the function that stops listening. Bound, so that React can be handed it. */
  readonly add = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  };

  notify() {
    for (const listener of this.#listeners) listener();
  }
}
