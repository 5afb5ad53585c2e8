import "./Poster.css";
import { memo } from "react";
import { Link } from "wouter";
import { Artwork } from "./Artwork";
import { findPicture, isWatched } from "./facts";
import type { Title } from "./libraryKinds";
import { WatchedMark } from "./marks";

/** The title's cover. Without one, its name is set on a still or on plain colour. */
export function Poster({ title }: { title: Title }) {
  const cover = findPicture(title, "COVER");
  const picture = cover ?? findPicture(title, "BACKGROUND");
  // Only the middle of a still fits the frame, so it takes a wider one to stay sharp.
  return (
    <Artwork shape="poster" picture={picture} name={title.name} width={cover ? 240 : 480}>
      {!cover && <span className="poster-lettering" data-name={title.name} aria-hidden />}
      {isWatched(title) && <WatchedMark />}
    </Artwork>
  );
}

export const PosterCard = memo(({ title, href }: { title: Title; href: string }) => (
  <li>
    <Link className="poster-card" href={href} title={title.name}>
      <Poster title={title} />
      <strong>{title.name}</strong>
      {title.releaseYear > 0 && <small>{title.releaseYear}</small>}
    </Link>
  </li>
));
