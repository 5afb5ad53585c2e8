import { ChevronRight, FolderOpen } from "lucide-react";
import { Link } from "wouter";
import { AddFolderButton } from "../admin/AddFolderButton";
import type { LibraryFragment } from "../api/generated";
import { useApiQuery } from "../api/hooks";
import { useViewer } from "../auth/viewer";
import { paths } from "../paths";
import { Section } from "../ui/Section";
import { Loaded, Notice } from "../ui/states";
import { EmptyLibrary } from "./EmptyLibrary";
import { type Listing, libraryKind } from "./libraryKinds";
import { PosterCard } from "./Poster";
import { recentlyAdded } from "./sorts";
import { UnsupportedLibrary } from "./UnsupportedLibrary";

const SHELF_SIZE = 20;

export function HomePage() {
  const { isAdmin, libraries } = useViewer();
  // Libraries that cannot be listed are mentioned only if the page would otherwise be blank.
  const hasShelves = libraries.some((library) => libraryKind(library).listing);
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
            ? "Add a folder of films or shows, and they appear here."
            : "Ask an admin to share a library with you."}
        </Notice>
      )}
      {libraries.map((library) => {
        const { listing } = libraryKind(library);
        return listing ? (
          <RecentlyAdded key={library.id} library={library} listing={listing} />
        ) : (
          !hasShelves && <UnsupportedLibrary key={library.id} library={library} />
        );
      })}
    </div>
  );
}

function RecentlyAdded({ library, listing }: { library: LibraryFragment; listing: Listing }) {
  const { id: sortId, sorting, order } = recentlyAdded;
  const titles = useApiQuery(listing.titles, {
    libraryId: library.id,
    sorting,
    order,
    page: 0,
    size: SHELF_SIZE,
  });
  const seeAll = (
    <Link className="button quiet" href={`${paths.library(library.id)}?sort=${sortId}`}>
      See all
      <ChevronRight />
    </Link>
  );

  return (
    <Section title={library.name} description="Recently added" actions={seeAll}>
      <Loaded query={titles}>
        {({ page }) =>
          page?.content.length ? (
            <ul className="poster-shelf">
              {page.content.map((title) => (
                <PosterCard key={title.id} title={title} href={listing.titlePath(title.id)} />
              ))}
            </ul>
          ) : (
            <EmptyLibrary icon={libraryKind(library).icon} noun={listing.noun} />
          )
        }
      </Loaded>
    </Section>
  );
}
