import { execFileSync } from "node:child_process";
import { expect, type Page } from "@playwright/test";
import { askApi, checkScreen } from "./support/checks";
import { gatherComplaints } from "./support/complaints";
import { test } from "./support/fixtures";
import { titles } from "./support/media";
import { admin } from "./support/Server";
import { readVideo, signIn, waitForScan } from "./support/steps";

// Two browsers decode at once.
test.slow();

const guestAccount = { name: "ben", password: admin.password };

const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();
const isPaused = (page: Page) =>
  page.locator("video").evaluate((video: HTMLVideoElement) => video.paused);
const secondsOf = async (page: Page) => (await readVideo(page)).seconds;

/** By keyboard, as a player hides its controls from an idle pointer. */
async function openSessionMenu(page: Page) {
  await page.getByRole("button", { name: "Play together" }).press("Enter");
  return page.getByRole("dialog", { name: "Play together" });
}

test("two users control and watch one session", async ({
  page: host,
  otherPage: guest,
  collection,
}) => {
  const show = titles.markupFilm;
  collection.addVideo(`shows/${show}/Season 01/S01E01 - Arrival.mp4`, 90);
  collection.addVideo(`shows/${show}/Season 01/S01E02 - Low Tide.mp4`, 91);
  await collection.open(host, ["shows"]);
  await waitForScan(host, show);
  await askApi(
    host,
    `mutation { createUser(name: "${guestAccount.name}", password: "${guestAccount.password}", isAdmin: false) { id } }`,
  );
  const session = guest.getByRole("article");

  await test.step("what plays appears live, and is not the guest's to control", async () => {
    await guest.goto(new URL("/now-playing", host.url()).href);
    await signIn(guest, guestAccount);
    await expect(guest.getByText("Nothing is playing")).toBeVisible();
    await host.getByRole("link", { name: show }).click();
    await host.getByRole("main").getByRole("link", { name: /^Play/ }).first().click();
    await expect(session).toContainText(`${show} S01E01`);
    await expect(session.getByRole("link", { name: "Remote control" })).toBeHidden();
  });

  const hosting = await openSessionMenu(host);
  await test.step("the host lets the guest in", async () => {
    await hosting.getByLabel("People I choose").check();
    await hosting.getByLabel(guestAccount.name).check();
    await expect(session.getByRole("link", { name: "Remote control" })).toBeVisible();
    await checkScreen(guest, "now-playing");
    await guest.goto(await hosting.getByLabel("Link to invite with").inputValue());
  });

  await test.step("the remote control pauses, skips and seeks", async () => {
    await press(guest, "Pause");
    await expect.poll(() => isPaused(host)).toBe(true);
    await checkScreen(guest, "remote-control");
    await press(guest, "Next");
    await expect(session).toContainText("S01E02");
    await press(guest, "Arrival");
    await expect(session).toContainText("S01E01");
    await expect(session).toContainText("Playing");
    await press(guest, "Pause");
    await expect(session).toContainText("Paused");
    await guest.getByLabel("Position").fill("20");
    await expect.poll(() => secondsOf(host)).toBeCloseTo(20, 0);
  });

  await test.step("the guest follows, and keeps in step", async () => {
    await press(guest, "Watch together");
    await expect.poll(() => secondsOf(guest)).toBeCloseTo(20, 0);
    await expect.poll(() => isPaused(guest)).toBe(true);
    const following = await openSessionMenu(guest);
    await following.getByLabel("Position").fill("5");
    await expect.poll(() => secondsOf(guest)).toBeCloseTo(5, 0);
    await checkScreen(guest, "party-guest");
    await following.getByRole("button", { name: "Play", exact: true }).click();
    await expect.poll(() => secondsOf(guest)).toBeGreaterThan(6);
    await following.getByRole("button", { name: "Next" }).click();
    await expect.poll(async () => (await readVideo(guest)).duration).toBeCloseTo(91, 0);
    await expect
      .poll(async () => Math.abs((await secondsOf(guest)) - (await secondsOf(host))))
      .toBeLessThan(1.5);
  });

  await test.step("the host sends the guest away", async () => {
    if (await hosting.isHidden()) await openSessionMenu(host);
    await expect(hosting.getByRole("list", { name: "Followers" })).toContainText(guestAccount.name);
    await checkScreen(host, "party-host");
    await press(host, `Send ${guestAccount.name} away`);
    await expect(guest.getByText("The host has removed you")).toBeVisible();
    await expect(guest.locator("video")).toHaveCount(0);
    await expect(hosting).toContainText("Nobody has joined yet.");
  });

  await test.step("stopping ends the session", async () => {
    await guest.getByRole("link", { name: "Now playing" }).click();
    await guest.getByRole("link", { name: "Remote control" }).click();
    await press(guest, "Stop");
    await expect(host.locator("video")).toHaveCount(0);
    await expect(guest.getByText("This session cannot be seen")).toBeVisible();
  });
});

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
  await sofa.reload();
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
    const registered = frontTab
      .waitForEvent("websocket")
      .then((socket) =>
        socket.waitForEvent("framesent", ({ payload }) => payload.includes("deviceCommands")),
      );
    await frontTab.goto(sofa.url());
    await registered;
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
