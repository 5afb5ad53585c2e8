import { LogOut } from "lucide-react";
import { useLocation } from "wouter";
import { SignOutDocument } from "../api/generated";
import { request } from "../api/request";
import { endSession } from "../api/session";
import { useViewer } from "../auth/viewer";
import { paths } from "../paths";
import { usePageTitle } from "../ui/usePageTitle";
import { ApiTokens } from "./ApiTokens";
import { ChangePassword } from "./ChangePassword";

export function AccountPage() {
  const { name, isAdmin, hasPassword } = useViewer();
  const [, navigate] = useLocation();
  usePageTitle("Account");

  async function signOut() {
    // This browser forgets the session even when the server cannot be told.
    await request(SignOutDocument, {}).catch(() => undefined);
    endSession();
    navigate(paths.signIn);
  }

  return (
    <div className="page narrow">
      <header className="heading-row">
        <div>
          <p className="eyebrow">{isAdmin ? "Admin account" : "Account"}</p>
          <h1>{name}</h1>
        </div>
        <button type="button" className="button" onClick={signOut}>
          <LogOut />
          Sign out
        </button>
      </header>
      {hasPassword && <ChangePassword />}
      <ApiTokens />
    </div>
  );
}
