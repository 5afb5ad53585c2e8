import type { Page } from "@playwright/test";

const cutOffPages = new WeakSet<Page>();

/** For a test that makes requests fail, each of which the browser itself reports. */
export function allowNetworkErrors(page: Page) {
  cutOffPages.add(page);
}

const NETWORK_ERROR = /^(Failed to load resource|WebSocket connection to)/;

/** Gathers a page's console errors, uncaught exceptions, CSP violations and dialogs as they come. */
export async function gatherComplaints(page: Page): Promise<string[]> {
  const complaints: string[] = [];
  page.on("console", (message) => {
    if (message.type() !== "error") return;
    if (cutOffPages.has(page) && NETWORK_ERROR.test(message.text())) return;
    complaints.push(`${message.text()} (${message.location().url})`);
  });
  page.on("pageerror", (error) => complaints.push(String(error)));
  page.on("dialog", (dialog) => {
    complaints.push(`A script opened a dialog: ${dialog.message()}`);
    void dialog.dismiss();
  });
  await page.addInitScript(() => {
    document.addEventListener("securitypolicyviolation", (event) => {
      reportError(new Error(`${event.violatedDirective} blocked ${event.blockedURI}`));
    });
  });
  return complaints;
}
