import "./Poster.css";
import { memo, type ReactNode } from "react";
import { Link } from "wouter";
import { Artwork, type Shape } from "./Artwork";
import { findPicture, isWatched } from "./facts";
import type { Title } from "./libraryKinds";
import { WatchedMark } from "./marks";

interface PosterProps {
  title: Title;
  shape?: Shape;
  /** Lies on top of the picture. */
  children?: ReactNode;
}

/** The title's cover. Without one, its name is set on a still or on plain colour. */
export function Poster({ title, shape = "poster", children }: PosterProps) {
  const cover = findPicture(title, "COVER");
  const picture = cover ?? findPicture(title, "BACKGROUND");
  const lettering = shape === "round" ? [...title.name][0] : title.name;
  // Only the middle of a still fits the frame, so it takes a wider one to stay sharp.
  return (
    <Artwork shape={shape} picture={picture} name={title.name} width={cover ? 240 : 480}>
      {!(shape === "still" ? picture : cover) && (
        <span className="poster-lettering" data-name={lettering} aria-hidden />
      )}
      {isWatched(title) && <WatchedMark />}
      {children}
    </Artwork>
  );
}

interface PosterCardProps extends PosterProps {
  href: string;
  /** The second line. By default the year. */
  detail?: string;
  /** Its place in a list of which only a part is on the page. */
  position?: number;
  total?: number;
}

/** One entry of a `<ul className="poster-grid">` or `"poster-shelf"`. */
export const PosterCard = memo(({ href, detail, position, total, ...poster }: PosterCardProps) => (
  <li aria-posinset={position} aria-setsize={total}>
    <Link className="poster-card" href={href} title={poster.title.name}>
      <Poster {...poster} />
      <strong>{poster.title.name}</strong>
      <small>{detail ?? (poster.title.releaseYear || null)}</small>
    </Link>
  </li>
));
