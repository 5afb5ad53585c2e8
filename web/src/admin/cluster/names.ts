import { joinKnown } from "../../format";

const QUEUE_PREFIX = "app.ister.server.";

export const DEAD_LETTER_QUEUE = `${QUEUE_PREFIX}dead-letter`;

/** Takes `app.ister.server.<event>[.<scope>]` apart. A scope may itself hold dots. */
export function parseQueue(queue: string): { event: string; scope: string } {
  const [event = "", ...scope] = queue.replace(QUEUE_PREFIX, "").split(".");
  return { event, scope: scope.join(".") };
}

/** `MediaFileFound` becomes `Media file found`. */
export function inWords(name: string): string {
  return name.replace(/(?<=[a-z])[A-Z]/g, (initial) => ` ${initial.toLowerCase()}`);
}

export function describeQueue(queue: string): string {
  const { event, scope } = parseQueue(queue);
  return joinKnown([inWords(event), scope]);
}
