import "./admin.css";
import { Lock } from "lucide-react";
import { Redirect, Route, Switch } from "wouter";
import { useViewer } from "../auth/viewer";
import { paths } from "../paths";
import { ManagePodcasts } from "../podcasts/ManagePodcasts";
import { lazyPage } from "../ui/lazyPage";
import { NavLink } from "../ui/NavLink";
import { Notice } from "../ui/states";
import { usePageTitle } from "../ui/usePageTitle";
import { LibrariesPage } from "./LibrariesPage";
import { MatchesPage } from "./MatchesPage";
import { ProblemsPage } from "./ProblemsPage";
import { ProvidersPage } from "./ProvidersPage";
import { UsersPage } from "./UsersPage";
import { Warnings } from "./Warnings";

const ClusterPages = lazyPage(async () => (await import("./cluster/ClusterPages")).ClusterPages);

export function AdminPages() {
  usePageTitle("Manage server");
  if (!useViewer().isAdmin) return <Notice icon={Lock} title="Only admins can manage the server" />;
  return (
    <div className="page admin">
      <h1>Manage server</h1>
      <nav className="tabs" aria-label="Server">
        <NavLink href={paths.adminLibraries}>Libraries</NavLink>
        <NavLink href={paths.adminUsers}>Users</NavLink>
        <NavLink href={paths.adminProblems}>Problems</NavLink>
        <NavLink href={paths.adminMatches}>Matches</NavLink>
        <NavLink href={paths.adminProviders}>Providers</NavLink>
        <NavLink href={paths.adminPodcasts}>Podcasts</NavLink>
        <p className="eyebrow">Live</p>
        <NavLink href={paths.adminCluster}>Cluster</NavLink>
        <NavLink href={paths.adminEvents}>Events</NavLink>
        <NavLink href={paths.adminActors}>Actors</NavLink>
        <NavLink href={paths.adminFailures}>Failures</NavLink>
      </nav>
      <div className="stack admin-content">
        <Warnings />
        <Switch>
          <Route path={paths.adminLibraries} component={LibrariesPage} />
          <Route path={paths.adminUsers} component={UsersPage} />
          <Route path={paths.adminProblems} component={ProblemsPage} />
          <Route path={paths.adminMatches} component={MatchesPage} />
          <Route path={paths.adminProviders} component={ProvidersPage} />
          <Route path={paths.adminPodcasts} component={ManagePodcasts} />
          <Route path={`${paths.adminCluster}/*?`}>{() => <ClusterPages />}</Route>
          <Redirect to={paths.adminLibraries} replace />
        </Switch>
      </div>
    </div>
  );
}
