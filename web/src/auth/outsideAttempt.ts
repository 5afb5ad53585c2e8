import { BeginOutsideSignInDocument, CompleteOutsideSignInDocument } from "../api/generated";
import { request } from "../api/request";
import { paths } from "../paths";

const STORAGE_KEY = "playhouse.outsideSignIn";
const redirectUri = location.origin + paths.signInReturn;

/** What this tab remembers while it is away at the provider. */
interface Attempt {
  state: string;
  verifier: string;
  returnTo?: string;
}

export async function leaveForProvider() {
  const { beginOutsideSignIn } = await request(BeginOutsideSignInDocument, { redirectUri });
  const { url, state, verifier } = beginOutsideSignIn;
  const attempt: Attempt = { state, verifier, returnTo: history.state?.returnTo };
  sessionStorage.setItem(STORAGE_KEY, JSON.stringify(attempt));
  location.assign(url);
}

/** The server makes the exchange, since this page may call no other host. */
export async function returnFromProvider() {
  const answer = new URLSearchParams(location.search);
  const attempt: Attempt | null = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "null");
  // Without this check, a link could sign the browser in to a stranger's account.
  if (!attempt || attempt.state !== answer.get("state")) {
    throw new Error("This sign-in was not started in this tab.");
  }
  sessionStorage.removeItem(STORAGE_KEY);
  const code = answer.get("code");
  if (!code) throw new Error(answer.get("error_description") ?? "The sign-in was turned down.");
  const variables = { redirectUri, code, verifier: attempt.verifier };
  const { completeOutsideSignIn } = await request(CompleteOutsideSignInDocument, variables);
  return { token: completeOutsideSignIn.token, returnTo: attempt.returnTo };
}
