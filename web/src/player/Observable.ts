import { useCallback, useSyncExternalStore } from "react";

/** `change` is any new state; a `milestone` is a start, pause, seek or end. */
type PlayerEvent = "change" | "milestone";

/** State that lives outside React, and tells of its changes. */
export class Observable<State> {
  readonly #events = new EventTarget();

  constructor(public state: State) {}

  /** Returns the function that stops listening. */
  on(event: PlayerEvent, listener: () => void): () => void {
    this.#events.addEventListener(event, listener);
    return () => this.#events.removeEventListener(event, listener);
  }

  protected update(change: Partial<State>) {
    this.state = { ...this.state, ...change };
    this.announce("change");
  }

  protected announce(event: PlayerEvent) {
    this.#events.dispatchEvent(new Event(event));
  }
}

export function useObserved<State>(source: Observable<State>): State {
  const subscribe = useCallback((notify: () => void) => source.on("change", notify), [source]);
  return useSyncExternalStore(subscribe, () => source.state);
}
