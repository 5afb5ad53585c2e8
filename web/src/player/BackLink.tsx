import { ArrowLeft } from "lucide-react";
import { Link } from "wouter";

export function BackLink({ href }: { href: string }) {
  return (
    <Link className="icon-button" href={href} aria-label="Back" title="Back" replace>
      <ArrowLeft />
    </Link>
  );
}
