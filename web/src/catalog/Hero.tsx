import "./Hero.css";
import { Play } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import type { DescriptionFragment } from "../api/generated";
import { imageUrl } from "../api/media";
import { formatDay, joinKnown } from "../format";
import { usePageTitle } from "../ui/usePageTitle";
import { Artwork, type Shape } from "./Artwork";
import { findDescription, findPicture, fullTitle } from "./facts";
import type { Title } from "./libraryKinds";
import { Poster } from "./Poster";

interface HeroProps {
  title: Title & { logo?: { id: string } | null; metadata: DescriptionFragment[] | null };
  shape?: Shape;
  /** Such as a link to its artist. */
  byline?: ReactNode;
  /** Shown between the date and the genre. */
  extent?: string;
  children?: ReactNode;
}

/** The top of a title's page. Its children are the ways to play it. */
export function Hero({ title, shape, byline, extent, children }: HeroProps) {
  const { logo, releaseYear } = title;
  const background = findPicture(title, "BACKGROUND");
  const name = fullTitle(title);
  const about = findDescription(title);
  usePageTitle(name);
  return (
    <header className={background ? "hero" : "hero compact"}>
      <Artwork
        shape="backdrop"
        picture={background ?? findPicture(title, "COVER")}
        name={title.name}
        width={background ? 1280 : 240}
      />
      <div className="hero-content">
        <Poster title={title} shape={shape} />
        <div className="hero-heading">
          <h1>{logo ? <img src={imageUrl(logo.id, 640)} alt={name} /> : name}</h1>
          {byline && <p className="byline">{byline}</p>}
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
