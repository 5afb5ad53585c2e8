import type { Page } from "@playwright/test";

/** Gathers a page's console errors, uncaught exceptions, CSP violations and dialogs as they come. */
export async function gatherComplaints(page: Page): Promise<string[]> {
  const complaints: string[] = [];
  page.on("console", (message) => {
    if (message.type() !== "error") return;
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
