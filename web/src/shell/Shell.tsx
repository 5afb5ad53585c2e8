import "./Shell.css";
import { CircleUser, ListMusic, MonitorPlay, Search, Settings } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { Link, useLocation } from "wouter";
import { AudioDock } from "../audio/AudioDock";
import { useViewer } from "../auth/viewer";
import { sortedByKind } from "../catalog/libraryKinds";
import { paths } from "../paths";
import { useSearchKey } from "../search/useSearchKey";
import { Brand } from "../ui/Brand";
import { NavLink } from "../ui/NavLink";
import { useNavigationReset } from "./useNavigationReset";
import { useScanning } from "./useScanning";

export function Shell({ children }: { children: ReactNode }) {
  const { isAdmin } = useViewer();
  const scanning = useScanning();
  const content = useRef<HTMLElement>(null);
  useNavigationReset(content);
  useSearchKey();

  return (
    <>
      <a className="button primary skip-link" href="#content">
        Skip to content
      </a>
      <header className="top-bar">
        <Link href={paths.home} aria-label="Playhouse">
          <Brand />
        </Link>
        <LibraryTabs />
        <div className="top-bar-tools">
          <span className="scan-status" role="status">
            {scanning && (
              <>
                <span className="spinner" />
                <span>Scanning</span>
              </>
            )}
          </span>
          <NavLink className="icon-button" href={paths.search} label="Search">
            <Search />
          </NavLink>
          <NavLink className="icon-button" href={paths.playlists} label="Playlists">
            <ListMusic />
          </NavLink>
          <NavLink className="icon-button" href={paths.nowPlaying} label="Now playing">
            <MonitorPlay />
          </NavLink>
          {isAdmin && (
            <NavLink className="icon-button" href={paths.adminLibraries} label="Manage server">
              <Settings />
            </NavLink>
          )}
          <NavLink className="icon-button" href={paths.account} label="Account">
            <CircleUser />
          </NavLink>
        </div>
      </header>
      <main id="content" ref={content} tabIndex={-1}>
        {children}
      </main>
      <AudioDock />
    </>
  );
}

/** A row that scrolls sideways where it does not fit, keeping the open library in sight. */
function LibraryTabs() {
  const { libraries } = useViewer();
  const [location] = useLocation();
  const row = useRef<HTMLElement>(null);
  useEffect(() => {
    const tabs = row.current;
    const open = [...(tabs?.querySelectorAll("a") ?? [])].find((tab) => tab.pathname === location);
    if (tabs && open) tabs.scrollLeft = open.offsetLeft - (tabs.clientWidth - open.offsetWidth) / 2;
  }, [location]);
  return (
    <nav ref={row} className="tabs" aria-label="Libraries">
      <NavLink href={paths.home}>Home</NavLink>
      {sortedByKind(libraries).map(({ id, name }) => (
        <NavLink key={id} href={paths.library(id)}>
          {name}
        </NavLink>
      ))}
    </nav>
  );
}
