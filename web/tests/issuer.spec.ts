import { expect } from "@playwright/test";
import * as client from "openid-client";
import { codeGrant, discover, holderOf } from "./support/app";
import { test as base } from "./support/fixtures";
import { admin } from "./support/Server";
import { signIn } from "./support/steps";

const test = base.extend({
  site: async ({ server }, use) => {
    server.addAdmin();
    await use(await server.start());
  },
});
test.use({ javaScriptEnabled: false });

const me = { name: admin.name, email: null, isAdmin: true };

test("a stock client signs in with a code, refreshes and signs out", async ({ page, site }) => {
  const config = await discover(site);
  const first = await codeGrant(config, page, () => signIn(page, admin));
  expect(await holderOf(site, first.access_token)).toEqual(me);
  const info = await client.fetchUserInfo(config, first.access_token, first.claims()?.sub ?? "");
  expect(info).toMatchObject({ name: admin.name, roles: ["user", "admin"] });

  const second = await client.refreshTokenGrant(config, first.refresh_token ?? "");
  expect(second.claims()?.sub).toBe(info.sub);
  expect(await holderOf(site, second.access_token)).toEqual(me);

  await client.tokenRevocation(config, second.refresh_token ?? "");
  expect(await holderOf(site, second.access_token)).toBeNull();
});

test("a stock client signs in with a device code", async ({ page, site }) => {
  const config = await discover(site);
  const device = await client.initiateDeviceAuthorization(config, { scope: "openid" });
  const polling = client.pollDeviceAuthorizationGrant(config, device);

  await page.goto(device.verification_uri_complete ?? "");
  await expect(page.getByLabel("Code")).toHaveValue(device.user_code);
  await signIn(page, admin);
  await expect(page.getByRole("heading", { name: "Device connected" })).toBeVisible();

  const tokens = await polling;
  expect(tokens.claims()).toMatchObject({ aud: "ister", name: admin.name });
  expect(await holderOf(site, tokens.access_token)).toEqual(me);
});
