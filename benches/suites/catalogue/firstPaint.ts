import { chromium } from "@playwright/test";
import { ms, report } from "../../support/report.ts";
import type { Server } from "../../support/Server.ts";
import { medianOf } from "../../support/timing.ts";

/** In a browser that has cached nothing. */
export async function timeFirstPaint(server: Server, size: string) {
  const browser = await chromium.launch({ executablePath: "/usr/bin/chromium" });
  try {
    const took = await medianOf(5, async () => {
      const page = await browser.newPage();
      await page.addInitScript(
        (token) => localStorage.setItem("playhouse.session", token),
        server.token,
      );
      await page.goto(server.url, { waitUntil: "commit" });
      const shown = () => document.querySelector(".poster-card") && performance.now();
      const took = Number(await (await page.waitForFunction(shown)).jsonValue());
      await page.close();
      return took;
    });
    report({ work: `The web UI's first posters, ${size}`, ours: ms(took) });
  } finally {
    await browser.close();
  }
}
