import "./account.css";
import { LogOut } from "lucide-react";
import { Route, Switch, useLocation } from "wouter";
import { SignOutDocument } from "../api/generated";
import { request } from "../api/request";
import { endSession } from "../api/session";
import { useViewer } from "../auth/viewer";
import { paths } from "../paths";
import { NavLink } from "../ui/NavLink";
import { NotFound } from "../ui/states";
import { usePageTitle } from "../ui/usePageTitle";
import { About } from "./About";
import { ApiTokens } from "./ApiTokens";
import { Appearance } from "./Appearance";
import { ChangePassword } from "./ChangePassword";
import { Devices } from "./Devices";
import { PlaybackSettings } from "./PlaybackSettings";
import { SharingSettings } from "./SharingSettings";

const TABS = [
  { label: "Playback", path: paths.account, Page: PlaybackSettings },
  { label: "Appearance", path: `${paths.account}/appearance`, Page: Appearance },
  { label: "Sharing", path: `${paths.account}/sharing`, Page: SharingSettings },
  { label: "Devices", path: `${paths.account}/devices`, Page: Devices },
  { label: "Password", path: `${paths.account}/password`, Page: ChangePassword },
  { label: "Tokens", path: `${paths.account}/tokens`, Page: ApiTokens },
  { label: "About", path: `${paths.account}/about`, Page: About },
];

export function AccountPage() {
  const { name, isAdmin, hasPassword } = useViewer();
  const [, navigate] = useLocation();
  const tabs = TABS.filter(({ Page }) => hasPassword || Page !== ChangePassword);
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
      <nav className="tabs account-tabs" aria-label="Settings">
        {tabs.map(({ label, path }) => (
          <NavLink key={path} href={path}>
            {label}
          </NavLink>
        ))}
      </nav>
      <Switch>
        {tabs.map(({ path, Page }) => (
          <Route key={path} path={path} component={Page} />
        ))}
        <Route>
          <NotFound what="page" />
        </Route>
      </Switch>
    </div>
  );
}
