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
  // A browser, a server and ffmpeg already fill a small machine.
  workers: 1,
  forbidOnly: true,
  reporter: "list",
  timeout: 60_000,
  expect: { timeout: 15_000 },
  use: {
    actionTimeout: 15_000,
    launchOptions: { executablePath: findChromium() },
    screenshot: "only-on-failure",
  },
});
