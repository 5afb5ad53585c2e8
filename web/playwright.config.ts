import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

/** The system's Chromium, which has the H.264 and AAC decoders and needs no download. */
function findChromium(): string {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const found = folders.map((folder) => join(folder, "chromium")).find(existsSync);
  if (!found) throw new Error("The browser tests need `chromium` on the PATH. Install it first.");
  return found;
}

export default defineConfig({
  testDir: "tests",
  // Much of a test is waiting for media to play, so two fit on two cores.
  workers: 2,
  // Chromium reports some races of its own as errors. A test that needs this is listed as flaky.
  retries: 1,
  forbidOnly: true,
  reporter: "list",
  timeout: 150_000,
  expect: { timeout: 30_000 },
  use: {
    actionTimeout: 30_000,
    launchOptions: { executablePath: findChromium() },
    screenshot: "only-on-failure",
  },
});
