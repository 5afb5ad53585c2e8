import { expect } from "@playwright/test";
import { codeGrant, discover, holderOf } from "./support/app";
import { test as base } from "./support/fixtures";
import { Issuer, newKey } from "./support/Issuer";

const test = base.extend<{ issuer: Issuer }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads dependencies from the pattern
  issuer: async ({}, use) => {
    const issuer = new Issuer();
    await issuer.listen();
    await use(issuer);
    issuer.stop();
  },
  site: async ({ server, issuer }, use) => {
    const site = await server.start([], ["--oidc-issuer", issuer.url, "--oidc-name", "Home ID"]);
    issuer.serve(site);
    await use(site);
  },
});

const user = { name: "Outside user", email: "user@id.example", isAdmin: false };

test("an app signs in at the issuer that the server names", async ({ page, site }) => {
  const tokens = await codeGrant(await discover(site), page, async () => {});
  expect(await holderOf(site, tokens.access_token)).toEqual(user);
});

test("the web UI signs in through the issuer", async ({ page, site, issuer }) => {
  issuer.account = "admin";
  await page.goto(`${site}/account`);
  await page.getByRole("button", { name: "Sign in with Home ID" }).click();
  await expect(page.getByRole("heading", { name: "Outside admin" })).toBeVisible();
  await expect(page.getByText("Admin account")).toBeVisible();
  await expect(page.getByLabel("Current password")).toBeHidden();
});

test("the web UI turns away a stranger, and an answer it did not ask for", async ({
  page,
  site,
  issuer,
}) => {
  issuer.account = "guest";
  await page.goto(`${site}/redirect.html?code=planted&state=planted`);
  await expect(page.getByRole("alert")).toContainText("not started in this tab");
  await page.getByRole("link", { name: "Try again" }).click();
  await page.getByRole("button", { name: "Sign in with Home ID" }).click();
  await expect(page.getByRole("alert")).toContainText('lacks the role "user"');
});

test("expired and foreign tokens are refused", async ({ site, issuer }) => {
  const now = Math.floor(Date.now() / 1000);
  const refused = {
    expired: issuer.token({ exp: now - 120 }),
    endless: issuer.token({ exp: undefined }),
    early: issuer.token({ nbf: now + 300 }),
    "of another issuer": issuer.token({ iss: `${issuer.url}/` }),
    "for another client": issuer.token({ aud: "wiki", azp: "wiki" }),
    "without a role": issuer.token({ roles: [] }),
    "signed by another key": issuer.token({}, {}, newKey()),
    unsigned: issuer.token({}, { alg: "none" }).replace(/[^.]+$/, ""),
    "with a shared secret": issuer.token({}, { alg: "HS256" }),
  };
  expect(await holderOf(site, issuer.token())).toEqual(user);
  for (const [kind, token] of Object.entries(refused)) {
    expect(await holderOf(site, token), kind).toBeNull();
  }
});

test("a new key is fetched, but not for every token that names one", async ({ site, issuer }) => {
  expect(await holderOf(site, issuer.token())).toEqual(user);
  for (const kid of "abcde") expect(await holderOf(site, issuer.token({}, { kid }))).toBeNull();
  expect(issuer.keyFetches).toBe(1);

  issuer.serve(site);
  const promoted = issuer.token({ roles: ["admin"] });
  await expect.poll(() => holderOf(site, promoted)).toEqual({ ...user, isAdmin: true });
});
