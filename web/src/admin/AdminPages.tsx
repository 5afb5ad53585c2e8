import { Lock } from "lucide-react";
import { Redirect, Route, Switch } from "wouter";
import { useViewer } from "../auth/viewer";
import { paths } from "../paths";
import { NavLink } from "../ui/NavLink";
import { Notice } from "../ui/states";
import { usePageTitle } from "../ui/usePageTitle";
import { LibrariesPage } from "./LibrariesPage";
import { ProblemsPage } from "./ProblemsPage";
import { UsersPage } from "./UsersPage";
import { Warnings } from "./Warnings";

export function AdminPages() {
  usePageTitle("Manage server");
  if (!useViewer().isAdmin) return <Notice icon={Lock} title="Only admins can manage the server" />;
  return (
    <div className="page narrow">
      <header className="stack">
        <h1>Manage server</h1>
        <nav className="tabs" aria-label="Server">
          <NavLink href={paths.adminLibraries}>Libraries</NavLink>
          <NavLink href={paths.adminUsers}>Users</NavLink>
          <NavLink href={paths.adminProblems}>Problems</NavLink>
        </nav>
      </header>
      <Warnings />
      <Switch>
        <Route path={paths.adminLibraries} component={LibrariesPage} />
        <Route path={paths.adminUsers} component={UsersPage} />
        <Route path={paths.adminProblems} component={ProblemsPage} />
        <Redirect to={paths.adminLibraries} replace />
      </Switch>
    </div>
  );
}
