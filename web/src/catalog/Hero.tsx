import "./Hero.css";
import { Play } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import type { DescriptionFragment } from "../api/generated";
import { imageUrl } from "../api/media";
import { formatDay, joinKnown } from "../format";
import { usePageTitle } from "../ui/usePageTitle";
import { Artwork } from "./Artwork";
import { findDescription, findPicture, fullTitle } from "./facts";
import type { Title } from "./libraryKinds";
import { Poster } from "./Poster";

interface HeroProps {
  title: Title & { logo: { id: string } | null; metadata: DescriptionFragment[] | null };
  /** Shown between the date and the genre. */
  extent: string | undefined;
  children: ReactNode;
}

/** The top of a film's or a show's page. Its children are the ways to play it. */
export function Hero({ title, extent, children }: HeroProps) {
  const { logo, releaseYear } = title;
  const name = fullTitle(title);
  const about = findDescription(title);
  usePageTitle(name);
  return (
    <header className="hero">
      <Artwork
        shape="backdrop"
        picture={findPicture(title, "BACKGROUND")}
        name={title.name}
        width={1280}
      />
      <div className="hero-content">
        <Poster title={title} />
        <div className="hero-heading">
          <h1>{logo ? <img src={imageUrl(logo.id, 640)} alt={name} /> : name}</h1>
          <p className="muted">
            {joinKnown([formatDay(about?.released) ?? releaseYear, extent, about?.genre])}
          </p>
        </div>
        <div className="hero-body stack">
          {children}
          {about?.description && <p>{about.description}</p>}
        </div>
      </div>
    </header>
  );
}

export function PlayLink({ href, label }: { href: string; label: string }) {
  return (
    <Link className="button primary large" href={href}>
      <Play fill="currentColor" />
      {label}
    </Link>
  );
}
