import { expect } from "@playwright/test";
import { askApi, checkScreen } from "./support/checks";
import { test } from "./support/fixtures";
import { titles } from "./support/media";
import { isPaused, openSessionMenu, press, secondsOf } from "./support/party";
import { admin } from "./support/Server";
import { readVideo, signIn, waitForScan } from "./support/steps";

// Two browsers decode at once.
test.slow();

const guestAccount = { name: "ben", password: admin.password };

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
    await following.getByRole("button", { name: "Pause" }).click();
    await expect.poll(() => Promise.all([isPaused(host), isPaused(guest)])).toEqual([true, true]);
    await expect
      .poll(async () => (await secondsOf(guest)) - (await secondsOf(host)))
      .toBeCloseTo(0, 0);
  });

  await test.step("the host sends the guest away", async () => {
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
