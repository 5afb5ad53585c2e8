import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

interface RowProps {
  icon: LucideIcon;
  title: string;
  detail?: string;
  children?: ReactNode;
}

/** One entry of a `<ul className="rows">`; its children go at the end of the line. */
export function Row({ icon: Icon, title, detail, children }: RowProps) {
  return (
    <li className="row">
      <Icon className="muted" />
      <div className="row-text">
        <strong>{title}</strong>
        {detail && <small>{detail}</small>}
      </div>
      {children}
    </li>
  );
}
