import { useQuery } from "@tanstack/react-query";
import { ChevronRight, FolderOpen } from "lucide-react";
import { Link } from "wouter";
import { AddFolderButton } from "../../admin/AddFolderButton";
import type { LibraryFragment } from "../../api/generated";
import { useViewer } from "../../auth/viewer";
import { paths } from "../../paths";
import { Section } from "../../ui/Section";
import { Loaded, Notice } from "../../ui/states";
import { CardList } from "../CardList";
import { pageQuery, viewSource, watchlistSource } from "../cardSources";
import { EmptyLibrary } from "../EmptyLibrary";
import { sortedByKind } from "../libraryKinds";
import { listings } from "../listings";
import { recentlyAdded } from "../sorts";
import { viewPath } from "../views";
import { ContinueWatching } from "./ContinueWatching";

const SHELF_SIZE = 20;

export function HomePage() {
  const { isAdmin, libraries } = useViewer();
  return (
    <div className="page">
      <h1 className="visually-hidden">Home</h1>
      {libraries.length === 0 && (
        <Notice
          icon={FolderOpen}
          title="Nothing to watch yet"
          action={isAdmin && <AddFolderButton />}
        >
          {isAdmin
            ? "Add a folder of films, shows, music or books, and they appear here."
            : "Ask an admin to share a library with you."}
        </Notice>
      )}
      <ContinueWatching />
      <Watchlist />
      {sortedByKind(libraries).map((library) => (
        <RecentlyAdded key={library.id} library={library} />
      ))}
    </div>
  );
}

function SeeAll({ href }: { href: string }) {
  return (
    <Link className="button quiet" href={href}>
      See all
      <ChevronRight />
    </Link>
  );
}

function Watchlist() {
  const query = useQuery(pageQuery(watchlistSource, 0, SHELF_SIZE));
  if (query.isPending || query.data?.total === 0) return null;
  return (
    <Section title="Watchlist" actions={<SeeAll href={paths.watchlist} />}>
      <Loaded query={query}>
        {({ cards }) => <CardList className="poster-shelf mixed-shapes" cards={cards} />}
      </Loaded>
    </Section>
  );
}

function RecentlyAdded({ library }: { library: LibraryFragment }) {
  const view = { library, listing: listings[library.type][0], sort: recentlyAdded };
  const query = useQuery(pageQuery(viewSource(view), 0, SHELF_SIZE));
  return (
    <Section
      title={library.name}
      description="Recently added"
      actions={<SeeAll href={viewPath(view)} />}
    >
      <Loaded query={query}>
        {({ cards }) =>
          cards.length > 0 ? (
            <CardList className="poster-shelf" cards={cards} />
          ) : (
            <EmptyLibrary {...view} />
          )
        }
      </Loaded>
    </Section>
  );
}
