import type { Delivery } from "./deliveries";
import { isServerReachable, waitForServer } from "./serverFiles";
import { attachSource, type Fault, type SourceRequest } from "./source";

interface SupplyRequest {
  video: HTMLVideoElement;
  fileId: string;
  deliveries: Delivery[];
  /** The viewer's place, in seconds into the file. */
  place(): number;
  /** Ends the supply. */
  signal: AbortSignal;
  /** A source is being attached, until its signal is aborted. */
  onAttach(signal: AbortSignal): void;
  onDelivery(delivery: Delivery): void;
  onPictureDelay: SourceRequest["onPictureDelay"];
  /** Why nothing can be delivered. Without a message, no delivery could be decoded. */
  onFailure(message?: string): void;
}

const BROKEN_OFF = "The video stopped arriving from the server.";
const NOT_COPIED = "The server cannot copy the video out of this file.";

/** Interruptions that are closer together than this many seconds are at the same place. */
const SAME_PLACE = 5;

/** Keeps a file playing: tries one delivery after another, and outlasts a lost connection. */
export function supplyFile(request: SupplyRequest) {
  const { video, fileId, deliveries, onPictureDelay } = request;
  let source: AbortController | undefined;
  let interruptedAt = Number.NEGATIVE_INFINITY;

  function attach(attempt: number) {
    const delivery = deliveries[attempt];
    if (!delivery) return request.onFailure();
    source?.abort();
    source = new AbortController();
    const { signal } = source;
    let isRecovering = false;
    function onFault(fault: Fault) {
      if (!isRecovering && !signal.aborted) void recover(fault, attempt, signal);
      isRecovering = true;
    }
    function onCopyRefused() {
      if (delivery?.kind !== "stream") return;
      const reasons = [...delivery.reasons, NOT_COPIED];
      request.onDelivery({ ...delivery, copiesVideo: false, reasons });
    }
    const startAt = request.place();
    const listeners = { onFault, onCopyRefused, onPictureDelay };
    attachSource(fileId, delivery, { video, startAt, signal, ...listeners }).catch(() =>
      onFault({ kind: "interrupted" }),
    );
    request.onDelivery(delivery);
    request.onAttach(signal);
  }

  async function recover(fault: Fault, attempt: number, signal: AbortSignal) {
    if (fault.kind === "refused") return request.onFailure(fault.message);
    // The source stays attached meanwhile, so that what it has buffered plays on.
    const wasLost = !(await isServerReachable());
    if (wasLost) await waitForServer(signal);
    if (signal.aborted) return;

    if (wasLost) attach(attempt);
    else if (fault.kind === "undecodable") attach(attempt + 1);
    else if (Math.abs(request.place() - interruptedAt) < SAME_PLACE) request.onFailure(BROKEN_OFF);
    else {
      interruptedAt = request.place();
      attach(attempt);
    }
  }

  request.signal.addEventListener("abort", () => source?.abort());
  attach(0);
}
