import { Rss } from "lucide-react";
import { Link } from "wouter";
import { useViewer } from "../auth/viewer";
import { paths } from "../paths";

export function ManagePodcastsLink() {
  if (!useViewer().isAdmin) return null;
  return (
    <Link className="button" href={paths.adminPodcasts}>
      <Rss />
      Manage podcasts
    </Link>
  );
}
