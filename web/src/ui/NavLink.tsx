import type { ReactNode } from "react";
import { Link, useLocation } from "wouter";

interface NavLinkProps {
  href: string;
  className?: string;
  /** For a link that shows only an icon. */
  label?: string;
  children: ReactNode;
}

/** A link that knows when it leads to the current page. */
export function NavLink({ label, ...link }: NavLinkProps) {
  const [location] = useLocation();
  const current = location === link.href ? "page" : undefined;
  return <Link {...link} aria-label={label} title={label} aria-current={current} />;
}
