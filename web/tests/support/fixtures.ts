import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base, expect, type Page } from "@playwright/test";
import { Collection } from "./Collection";
import { gatherComplaints } from "./complaints";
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
  /** A page in a second browser, with storage of its own, that is held to the same standard. */
  otherPage: Page;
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
    const complaints = await gatherComplaints(page);
    await use(page);
    expect(complaints).toEqual([]);
  },

  otherPage: async ({ browser, server: _outlivesBrowser }, use) => {
    const context = await browser.newContext();
    const page = await context.newPage();
    const complaints = await gatherComplaints(page);
    await use(page);
    await context.close();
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
