import { gzipSync } from "node:zlib";
import { expect, type Page } from "@playwright/test";
import { checkScreen } from "./support/checks";
import { allowNetworkErrors } from "./support/complaints";
import { test } from "./support/fixtures";
import { titles } from "./support/media";
import { admin } from "./support/Server";
import { signIn, waitForScan } from "./support/steps";

const UNKNOWN_ID = "00000000-0000-7000-8000-000000000000";

const PAGES_OF_ONE_THING =
  "films shows people artists albums books series podcasts playlists read watch/film watch/show"
    .split(" ")
    .map((kind) => `/${kind}/${UNKNOWN_ID}`);

const OTHER_PAGES = [
  "/watchlist",
  "/search?q=harbour",
  "/playlists",
  "/account",
  "/account/sharing",
  "/account/devices",
  "/account/tokens",
  "/admin/libraries",
  "/admin/users",
  "/admin/problems",
  "/admin/matches",
  "/admin/providers",
  "/admin/podcasts",
  "/admin/cluster",
];

/** As a link does, without loading the app again. */
function go(page: Page, path: string) {
  return page.evaluate((path) => history.pushState(null, "", path), path);
}

test("the first screen is small, and comes from this host alone", async ({ page, site }) => {
  const [scripts, hosts] = [new Set<string>(), new Set<string>()];
  page.on("request", (request) => {
    hosts.add(new URL(request.url()).origin);
    if (request.resourceType() === "script") scripts.add(request.url());
  });
  await page.goto(site);
  await signIn(page, admin);
  await waitForScan(page);

  let bytes = 0;
  for (const url of scripts) bytes += gzipSync(await (await fetch(url)).arrayBuffer()).length;
  console.log(`The first screen has ${Math.round(bytes / 1000)} kB of compressed JavaScript.`);
  expect(bytes).toBeGreaterThan(0);
  expect(bytes).toBeLessThanOrEqual(200_000);
  expect([...hosts]).toEqual([site]);
});

test("pages say that they load, fail or have nothing to show", async ({ home: page }) => {
  let fail = () => {};
  let failing = Promise.resolve();
  await page.route("**/api/graphql", async (route) => {
    await failing;
    await route.fulfill({ json: { errors: [{ message: "The disk is on fire." }] } });
  });
  for (const path of [...PAGES_OF_ONE_THING, ...OTHER_PAGES]) {
    await test.step(path, async () => {
      await go(page, "/nowhere");
      await expect(page.getByText("There is no such page")).toBeVisible();
      failing = new Promise((resolve) => {
        fail = resolve;
      });
      await go(page, path);
      await expect(page.getByRole("status", { name: "Loading" }).first()).toBeAttached();
      fail();
      await expect(page.getByRole("alert").filter({ hasText: "on fire" }).first()).toBeVisible();
    });
  }
  await checkScreen(page, "failure");

  await page.unrouteAll({ behavior: "wait" });
  for (const path of PAGES_OF_ONE_THING) {
    await go(page, "/nowhere");
    await expect(page.getByText("There is no such page")).toBeVisible();
    await go(page, path);
    await expect(page.getByText(/There is no such (?!page)/), path).toBeVisible();
  }
});

test("a lost connection is shown, and recovers by itself", async ({ home: page, server }) => {
  allowNetworkErrors(page);
  await page.getByRole("link", { name: titles.h264Film }).click();
  await expect(page.getByRole("heading", { name: titles.h264Film })).toBeVisible();
  await page.goBack();

  await server.stop();
  const banner = page.getByRole("alert").filter({ hasText: "connection to the server is lost" });
  await expect(banner).toBeVisible();
  await page.getByRole("link", { name: titles.hevcFilm }).click();
  await expect(page.getByText("The server cannot be reached")).toBeVisible();
  await checkScreen(page, "connection-lost");

  await server.start();
  await expect(banner).toBeHidden();
  await expect(page.getByRole("heading", { name: titles.hevcFilm })).toBeVisible();
});
