import "./WelcomeCard.css";
import type { ReactNode } from "react";
import { Brand } from "../ui/Brand";
import { usePageTitle } from "../ui/usePageTitle";

interface WelcomeCardProps {
  title: string;
  step?: string;
  intro?: string;
  children: ReactNode;
}

/** The frame of the pages that come before the app itself. */
export function WelcomeCard({ title, step, intro, children }: WelcomeCardProps) {
  usePageTitle(title);
  return (
    <main className="welcome">
      <Brand />
      <div className="welcome-card">
        <header>
          {step && <p className="eyebrow">{step}</p>}
          <h1>{title}</h1>
          {intro && <p className="muted">{intro}</p>}
        </header>
        {children}
      </div>
    </main>
  );
}
