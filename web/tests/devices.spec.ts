import { execFileSync } from "node:child_process";
import { expect, type Page } from "@playwright/test";
import { askApi, checkScreen } from "./support/checks";
import { gatherComplaints } from "./support/complaints";
import { test } from "./support/fixtures";
import { titles } from "./support/media";
import { openSessionMenu, press, secondsOf } from "./support/party";
import { admin } from "./support/Server";
import { signIn, waitForScan } from "./support/steps";

// Two browsers decode at once.
test.slow();

/** Commands are never replayed, so this waits until the page listens for them. */
async function loadAsDevice(page: Page, url: string) {
  const listening = new Promise<void>((resolve) =>
    page.on("websocket", (socket) =>
      socket.on("framesent", ({ payload }) => payload.includes("deviceCommands") && resolve()),
    ),
  );
  await page.goto(url);
  await listening;
}

/** Acts as a browser on plain HTTP that plays nothing before it has been clicked. */
function beStrict() {
  let hasBeenActive = false;
  window.addEventListener(
    "click",
    () => {
      hasBeenActive = true;
    },
    true,
  );
  Object.defineProperty(navigator.userActivation, "hasBeenActive", { get: () => hasBeenActive });
  Reflect.deleteProperty(Crypto.prototype, "randomUUID");
  const { play } = HTMLMediaElement.prototype;
  HTMLMediaElement.prototype.play = function () {
    return hasBeenActive
      ? play.call(this)
      : Promise.reject(new DOMException("Click first.", "NotAllowedError"));
  };
}

test("playback moves between a user's devices", async ({
  page: desk,
  otherPage: sofa,
  collection,
}) => {
  collection.addVideo(`movies/${titles.h264Film} (2001).mp4`, 90);
  for (const track of ["01 - Ebb", "02 - Flow", "03 - Slack"]) {
    const file = collection.addText(`music/Tides/Estuary/${track}.flac`, "");
    execFileSync("ffmpeg", [..."-v error -y -f lavfi -i sine=r=8000:d=90".split(" "), file]);
  }
  await collection.open(desk, ["movies", "music"]);
  await waitForScan(desk, "Estuary");
  await waitForScan(desk, titles.h264Film);
  await sofa.addInitScript(beStrict);
  await sofa.goto(desk.url());
  await signIn(sofa, admin);
  await waitForScan(sofa, titles.h264Film);
  await loadAsDevice(sofa, sofa.url());
  const playThere = (page: Page) => page.getByRole("button", { name: "Play there" }).click();

  await test.step("a film is sent to a browser that wants a click", async () => {
    await desk.getByRole("link", { name: titles.h264Film }).click();
    await press(desk, "More");
    await press(desk, "Play on another device");
    await playThere(desk);
    await press(sofa, "Start playing");
    await expect.poll(() => secondsOf(sofa)).toBeGreaterThan(0);
  });

  await test.step("it is fetched from there", async () => {
    await desk.getByRole("link", { name: "Now playing" }).click();
    await desk.getByRole("link", { name: "Remote control" }).click();
    await desk.getByLabel("Position").fill("10");
    await expect.poll(() => secondsOf(sofa)).toBeGreaterThanOrEqual(10);
    await press(desk, "Move here");
    await expect(sofa.locator("video")).toHaveCount(0);
    await expect.poll(() => secondsOf(desk)).toBeGreaterThan(10);
  });

  await test.step("it is handed back", async () => {
    await openSessionMenu(desk);
    await playThere(desk);
    await expect(desk.locator("video")).toHaveCount(0);
    await expect.poll(() => secondsOf(sofa)).toBeGreaterThan(10);
  });

  await test.step("progress that could not be sent arrives after a reload", async () => {
    // An empty answer, as from a proxy, fails a request without an error on the console.
    await sofa.route("**/api/graphql", (route) =>
      route.request().postData()?.includes("mutation Heartbeat")
        ? route.fulfill({ body: "" })
        : route.continue(),
    );
    await sofa.getByLabel("Position").fill("55");
    await expect.poll(() => secondsOf(sofa)).toBeGreaterThanOrEqual(55);
    const late = sofa.waitForRequest(
      (request) =>
        !!request.postData()?.includes("LateHeartbeat") &&
        request.postDataJSON().variables.positionMs >= 55_000,
    );
    await sofa.goto(new URL("/", sofa.url()).href);
    const { queueId } = (await late).postDataJSON().variables;
    await expect
      .poll(async () => {
        type Saved = { getPlayQueue: { progressInMilliseconds: number } };
        const saved = await askApi<Saved>(
          desk,
          `{ getPlayQueue(id: "${queueId}") { progressInMilliseconds } }`,
        );
        return saved.getPlayQueue.progressInMilliseconds;
      })
      .toBeGreaterThanOrEqual(55_000);
  });

  const audioOf = (page: Page) => page.getByRole("region", { name: "Audio player" });
  await test.step("of two tabs, the one used last plays an album, which another device follows", async () => {
    const frontTab = await sofa.context().newPage();
    const complaints = await gatherComplaints(frontTab);
    await loadAsDevice(frontTab, sofa.url());
    // Chromium plays nothing in a tab that has not been clicked.
    await frontTab.getByRole("link", { name: "Now playing" }).click();
    await desk.getByRole("link", { name: "Home" }).click();
    await desk.getByRole("link", { name: "Estuary" }).first().click();
    await press(desk, "More");
    await press(desk, "Play on another device");
    await playThere(desk);
    await expect(audioOf(frontTab)).toContainText("Ebb");
    await expect(audioOf(sofa)).toBeHidden();

    await desk.getByRole("link", { name: "Now playing" }).click();
    await desk.getByRole("article", { name: "Ebb" }).getByRole("link").click();
    await press(desk, "Listen together");
    await expect(audioOf(desk)).toContainText("Ebb");
    await press(desk, "Play Slack next");
    await expect(desk.getByRole("main").getByRole("listitem")).toContainText([
      "Ebb",
      "Slack",
      "Flow",
    ]);
    await desk
      .getByRole("main")
      .getByRole("button", { name: /^Slack/ })
      .click();
    await expect(audioOf(frontTab)).toContainText("Slack");
    await expect(audioOf(desk)).toContainText("Slack");
    await checkScreen(desk, "remote-control-album");

    await press(frontTab, "Close the player");
    await expect(audioOf(desk)).toBeHidden();
    expect(complaints).toEqual([]);
  });
});
