import { generateKeyPairSync, type KeyObject, sign } from "node:crypto";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import Provider from "oidc-provider";
import { listenOnLoopback } from "./app";

export const newKey = () => generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey;

const AUDIENCE = "urn:playhouse";
const encryptionKey = { ...newKey().export({ format: "jwk" }), use: "enc", alg: "RSA-OAEP" };

/** An account's name is also its role. */
const claimsOf = (id: string) => ({
  name: `Outside ${id}`,
  email: `${id}@id.example`,
  roles: [id],
});

/** npm's `oidc-provider`, on a free loopback port. */
export class Issuer {
  url = "";
  /** The account that signs in next, without being asked anything. */
  account = "user";
  /** How often its keys have been fetched. */
  keyFetches = 0;
  #key = { id: "", secret: newKey() };
  readonly #http = createServer();

  async listen() {
    this.url = await listenOnLoopback(this.#http);
  }

  /** Starts answering, with a new key each time. */
  serve(site: string) {
    this.#key = { id: crypto.randomUUID(), secret: newKey() };
    const signingKey = { ...this.#key.secret.export({ format: "jwk" }), kid: this.#key.id };
    const provider = new Provider(this.url, {
      clients: [
        {
          client_id: "ister",
          application_type: "native",
          token_endpoint_auth_method: "none",
          redirect_uris: ["http://127.0.0.1/", `${site}/redirect.html`],
        },
      ],
      jwks: { keys: [encryptionKey, { ...signingKey, use: "sig" }] },
      claims: { profile: ["name"], email: ["email"] },
      findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, ...claimsOf(sub) }) }),
      extraTokenClaims: (_, token) => ("accountId" in token ? claimsOf(token.accountId) : {}),
      features: {
        devInteractions: { enabled: false },
        encryption: { enabled: true },
        resourceIndicators: {
          defaultResource: () => AUDIENCE,
          useGrantedResource: () => true,
          getResourceServerInfo: () => ({ scope: "", accessTokenFormat: "jwt" }),
        },
      },
      ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
    });
    const answer = provider.callback();
    this.#http.removeAllListeners("request").on("request", (request, response) => {
      if (request.url === "/jwks") this.keyFetches += 1;
      if (request.url?.startsWith("/interaction/")) void this.#signIn(provider, request, response);
      else void answer(request, response);
    });
  }

  async #signIn(provider: Provider, request: IncomingMessage, response: ServerResponse) {
    const login = { accountId: this.account };
    const grant = new provider.Grant({ ...login, clientId: "ister" });
    grant.addOIDCScope("openid profile email");
    grant.addResourceScope(AUDIENCE, "");
    const consent = { grantId: await grant.save() };
    await provider.interactionFinished(request, response, { login, consent });
  }

  /** A good access token, but for the changes. */
  token(claims: object = {}, header: object = {}, key: KeyObject = this.#key.secret): string {
    const exp = Math.floor(Date.now() / 1000) + 600;
    const parts = [
      { alg: "RS256", kid: this.#key.id, ...header },
      { iss: this.url, sub: "user", aud: "ister", exp, ...claimsOf("user"), ...claims },
    ];
    const signed = parts.map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"));
    const signature = sign("sha256", Buffer.from(signed.join(".")), key);
    return [...signed, signature.toString("base64url")].join(".");
  }

  stop() {
    this.#http.close().closeAllConnections();
  }
}
