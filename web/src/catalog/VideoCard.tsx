import "./VideoCard.css";
import { Play } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import type { PictureFragment } from "../api/generated";
import { Artwork } from "./Artwork";
import { findPicture } from "./facts";

interface VideoCardProps {
  href: string;
  video: { images: PictureFragment[] | null };
  /** The name of its film or show, which colours the space when there is no still. */
  ownerName: string;
  title: string;
  detail: string;
  description?: string | null;
  children?: ReactNode;
}

/** A link that plays a video, for a list of class `video-cards`. Children lie on its still. */
export function VideoCard({
  href,
  video,
  ownerName,
  title,
  detail,
  description,
  children,
}: VideoCardProps) {
  const still = findPicture(video, "BACKGROUND") ?? video.images?.[0];
  return (
    <Link className="video-card" href={href}>
      <Artwork shape="still" picture={still} name={ownerName} width={320}>
        <Play className="video-card-play" fill="currentColor" />
        {children}
      </Artwork>
      <div className="video-card-text">
        <strong>{title}</strong>
        <small>{detail}</small>
        {description && <p className="muted">{description}</p>}
      </div>
    </Link>
  );
}
