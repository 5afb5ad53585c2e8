import { Redirect, useLocation } from "wouter";
import { SetupRequiredDocument } from "../api/generated";
import { useApiQuery } from "../api/hooks";
import { paths } from "../paths";
import { Loaded } from "../ui/states";
import { SetupAdminPage } from "./SetupAdminPage";
import { SignInPage } from "./SignInPage";

/** Leads every address to set-up or to sign-in, whichever the server needs. */
export function SignedOut() {
  const [path] = useLocation();
  const setup = useApiQuery(SetupRequiredDocument, {});
  return (
    <Loaded query={setup}>
      {({ setupRequired }) => {
        if (setupRequired) {
          return path === paths.setup ? <SetupAdminPage /> : <Redirect to={paths.setup} replace />;
        }
        if (path === paths.signIn) return <SignInPage />;
        const returnTo = path === paths.setup ? paths.home : path + location.search;
        return <Redirect to={paths.signIn} state={{ returnTo }} replace />;
      }}
    </Loaded>
  );
}

export function ReturnAfterSignIn() {
  return <Redirect to={history.state?.returnTo ?? paths.home} replace />;
}
