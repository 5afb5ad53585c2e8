import type { LucideIcon } from "lucide-react";
import { Link } from "wouter";
import { useViewer } from "../auth/viewer";
import { paths } from "../paths";
import { useScanning } from "../shell/useScanning";
import { Notice } from "../ui/states";

export function EmptyLibrary({ icon, noun }: { icon: LucideIcon; noun: string }) {
  const { isAdmin } = useViewer();
  if (useScanning()) {
    return (
      <Notice icon={icon} title={`Looking for ${noun}s`}>
        They appear here as they are found.
      </Notice>
    );
  }
  const seeProblems = (
    <Link className="button" href={paths.adminProblems}>
      See skipped files
    </Link>
  );
  return (
    <Notice icon={icon} title={`No ${noun}s yet`} action={isAdmin && seeProblems}>
      None were found in this library’s folders.
    </Notice>
  );
}
