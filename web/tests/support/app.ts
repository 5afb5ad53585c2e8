import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import type { Page } from "@playwright/test";
import * as client from "openid-client";

/** Returns its address. */
export async function listenOnLoopback(server: Server): Promise<string> {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** Finds the issuer as Ister's apps do. ID tokens are checked against its published keys. */
export async function discover(site: string): Promise<client.Configuration> {
  const [, document = ""] = (await (await fetch(`${site}/.well-known/ister`)).text()).split("\n");
  const issuer = new URL(document.replace("/.well-known/openid-configuration", ""));
  return client.discovery(issuer, "ister", undefined, client.None(), {
    execute: [client.allowInsecureRequests, client.enableNonRepudiationChecks],
  });
}

/** The code grant of a desktop app, in which `signIn` plays the user. */
export async function codeGrant(
  config: client.Configuration,
  page: Page,
  signIn: () => Promise<void>,
) {
  // With an icon of its own, the browser asks for none after the app has stopped listening.
  const farewell = '<!doctype html><link rel="icon" href="data:,">Signed in.';
  const app = createServer((_, response) => response.end(farewell));
  const redirect = await listenOnLoopback(app);
  const pkceCodeVerifier = client.randomPKCECodeVerifier();
  const [expectedState, expectedNonce] = [client.randomState(), client.randomNonce()];
  const start = client.buildAuthorizationUrl(config, {
    redirect_uri: `${redirect}/`,
    scope: "openid",
    state: expectedState,
    nonce: expectedNonce,
    code_challenge: await client.calculatePKCECodeChallenge(pkceCodeVerifier),
    code_challenge_method: "S256",
  });
  try {
    await page.goto(start.href);
    await signIn();
    await page.waitForURL((url) => url.origin === redirect);
  } finally {
    app.close();
  }
  const checks = { pkceCodeVerifier, expectedState, expectedNonce };
  return client.authorizationCodeGrant(config, new URL(page.url()), checks);
}

/** Whom the server takes the holder of a token for, or null. */
export async function holderOf(site: string, token: string): Promise<unknown> {
  const response = await fetch(`${site}/api/graphql`, {
    method: "POST",
    headers: { "Content-Type": "application/json", Authorization: `Bearer ${token}` },
    body: JSON.stringify({ query: "{ me { name email isAdmin } }" }),
  });
  if (!response.ok) throw new Error(await response.text());
  return (await response.json()).data?.me ?? null;
}
