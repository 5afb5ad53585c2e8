import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base, expect, type Page } from "@playwright/test";
import { Collection } from "./Collection";
import { generateMedia } from "./media";
import { admin, Server } from "./Server";
import { signIn, waitForScan } from "./steps";

interface TestFixtures {
  /** Not yet started, and without accounts or libraries. */
  server: Server;
  /** The address of a running server that has an admin and both libraries. */
  site: string;
  /** The admin's home page on that server, once the scan is over. */
  home: Page;
  /** Empty, and served in place of the shared media. */
  collection: Collection;
}

interface WorkerFixtures {
  scratch: string;
  /** The folder that holds `films` and `shows`. */
  media: string;
}

export const test = base.extend<TestFixtures, WorkerFixtures>({
  scratch: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads dependencies from the pattern
    async ({}, use) => {
      const folder = mkdtempSync(join(tmpdir(), "playhouse-browser-"));
      await use(folder);
      rmSync(folder, { recursive: true });
    },
    { scope: "worker" },
  ],

  media: [
    async ({ scratch }, use) => {
      const folder = join(scratch, "media");
      generateMedia(folder);
      await use(folder);
    },
    { scope: "worker" },
  ],

  server: async ({ scratch }, use, testInfo) => {
    const server = new Server(mkdtempSync(join(scratch, "data-")));
    await use(server);
    await server.stop();
    await testInfo.attach("server log", { body: server.log });
  },

  // Naming the server makes the browser hang up first, so that it never sees the server go.
  context: async ({ context, server: _outlivesBrowser }, use) => {
    await use(context);
    await context.close();
  },

  // Every test also fails on a console error, an uncaught exception, a CSP violation or a dialog.
  page: async ({ page }, use) => {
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
    await use(page);
    expect(complaints).toEqual([]);
  },

  site: async ({ server, media }, use) => {
    server.addAdmin();
    await use(await server.start([`movies=${media}/films`, `shows=${media}/shows`]));
  },

  collection: async ({ scratch, server }, use) => {
    await use(new Collection(mkdtempSync(join(scratch, "collection-")), server));
  },

  home: async ({ page, site }, use) => {
    await page.goto(site);
    await signIn(page, admin);
    await waitForScan(page);
    await use(page);
  },
});
