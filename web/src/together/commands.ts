import {
  SendDeviceCommandDocument,
  type SendDeviceCommandMutationVariables,
  SendPlaybackCommandDocument,
  type SendPlaybackCommandMutationVariables,
} from "../api/generated";
import { request } from "../api/request";

/** Fails, with a message fit to show, when the command could not be delivered. */
export async function commandDevice(order: SendDeviceCommandMutationVariables) {
  const { sendDeviceCommand: isSent } = await request(SendDeviceCommandDocument, order);
  if (!isSent) throw new Error("That device is offline, or the session has ended.");
}

/** Fails like `commandDevice`. */
export async function commandPlayer(order: SendPlaybackCommandMutationVariables) {
  const { sendPlaybackCommand: isSent } = await request(SendPlaybackCommandDocument, order);
  if (!isSent) throw new Error("This session has ended, or you may no longer control it.");
}
