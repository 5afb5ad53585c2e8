import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

interface FileRowProps {
  icon: LucideIcon;
  path: string;
  detail: string;
  children?: ReactNode;
}

/** A row that leads with a file's name, which a long path would bury. */
export function FileRow({ icon: Icon, path, detail, children }: FileRowProps) {
  const nameStart = path.search(/[^/\\]*$/);
  return (
    <li className="row">
      <Icon className="muted" />
      <div className="row-text file-text">
        <strong>{path.slice(nameStart)}</strong>
        <p>{detail}</p>
        <small>{path.slice(0, nameStart)}</small>
      </div>
      {children}
    </li>
  );
}
