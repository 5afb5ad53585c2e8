import { type ReactNode, useId } from "react";

interface SectionProps {
  title: string;
  description?: string;
  actions?: ReactNode;
  className?: string;
  children: ReactNode;
}

export function Section({ title, description, actions, className, children }: SectionProps) {
  const titleId = useId();
  return (
    <section className={`stack ${className ?? ""}`} aria-labelledby={titleId}>
      <header className="heading-row">
        <div>
          <h2 id={titleId}>{title}</h2>
          {description && <p className="muted">{description}</p>}
        </div>
        {actions && <div className="actions">{actions}</div>}
      </header>
      {children}
    </section>
  );
}
