import { Redirect, useLocation } from "wouter";
import { WaysInDocument } from "../api/generated";
import { useApiQuery } from "../api/hooks";
import { paths } from "../paths";
import { Loaded } from "../ui/states";
import { OutsideReturnPage } from "./OutsideSignIn";
import { SetupAdminPage } from "./SetupAdminPage";
import { SignInPage } from "./SignInPage";

/** Leads every address to set-up or to sign-in, whichever the server needs. */
export function SignedOut() {
  const [path] = useLocation();
  const waysIn = useApiQuery(WaysInDocument, {});
  return (
    <Loaded query={waysIn}>
      {({ setupRequired, signInProvider }) => {
        if (setupRequired && path === paths.setup) return <SetupAdminPage />;
        // With a provider, the first admin may as well come from there.
        if (setupRequired && !signInProvider) return <Redirect to={paths.setup} replace />;
        if (path === paths.signInReturn) return <OutsideReturnPage />;
        if (path === paths.signIn) return <SignInPage provider={signInProvider} />;
        const returnTo = path === paths.setup ? paths.home : path + location.search;
        return <Redirect to={paths.signIn} state={{ returnTo }} replace />;
      }}
    </Loaded>
  );
}

export function ReturnAfterSignIn() {
  return <Redirect to={history.state?.returnTo ?? paths.home} replace />;
}
