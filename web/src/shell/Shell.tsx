import "./Shell.css";
import { CircleUser, MonitorPlay, Settings } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { Link } from "wouter";
import { useViewer } from "../auth/viewer";
import { paths } from "../paths";
import { Brand } from "../ui/Brand";
import { NavLink } from "../ui/NavLink";
import { useNavigationReset } from "./useNavigationReset";
import { useScanning } from "./useScanning";

export function Shell({ children }: { children: ReactNode }) {
  const { isAdmin, libraries } = useViewer();
  const scanning = useScanning();
  const content = useRef<HTMLElement>(null);
  useNavigationReset(content);

  return (
    <>
      <a className="button primary skip-link" href="#content">
        Skip to content
      </a>
      <header className="top-bar">
        <Link href={paths.home}>
          <Brand />
        </Link>
        <nav className="tabs" aria-label="Libraries">
          <NavLink href={paths.home}>Home</NavLink>
          {libraries.map(({ id, name }) => (
            <NavLink key={id} href={paths.library(id)}>
              {name}
            </NavLink>
          ))}
        </nav>
        <div className="top-bar-tools">
          <span className="scan-status" role="status">
            {scanning && (
              <>
                <span className="spinner" />
                Scanning
              </>
            )}
          </span>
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
    </>
  );
}
