import "./LibraryPage.css";
import { useQuery } from "@tanstack/react-query";
import { FunnelX, Trophy } from "lucide-react";
import { Link, useSearchParams } from "wouter";
import type { LibraryFragment } from "../../api/generated";
import { useViewer } from "../../auth/viewer";
import { ManagePodcastsLink } from "../../podcasts/ManagePodcastsLink";
import { Loaded, NotFound, Notice } from "../../ui/states";
import { usePageTitle } from "../../ui/usePageTitle";
import { pageQuery, viewSource } from "../cardSources";
import { EmptyLibrary } from "../EmptyLibrary";
import { listings } from "../listings";
import { storedSort } from "../sorts";
import { parseView, type View, viewPath } from "../views";
import { FilterButton } from "./FilterButton";
import { PlayView } from "./PlayView";
import { SavedViews } from "./SavedViews";
import { SortSelect } from "./SortSelect";
import { VirtualGrid } from "./VirtualGrid";

export function LibraryPage({ id }: { id: string }) {
  const library = useViewer().libraries.find((candidate) => candidate.id === id);
  return library ? <Library key={id} library={library} /> : <NotFound what="library" />;
}

function Library({ library }: { library: LibraryFragment }) {
  const [search] = useSearchParams();
  const view = parseView(library, search);
  const { listing } = view;
  const source = viewSource(view);
  const firstPage = useQuery(pageQuery(source, 0));
  const total = firstPage.data?.total;
  usePageTitle(library.name);

  return (
    <div className="page library">
      <header className="heading-row">
        <div className="library-name">
          <h1>{library.name}</h1>
          <p className="muted" aria-live="polite">
            {total !== undefined &&
              `${total.toLocaleString()} ${total === 1 ? listing.singular : listing.id}`}
          </p>
        </div>
        <div className="actions">
          {total !== 0 && <PlayView view={view} />}
          {library.type === "PODCAST" && <ManagePodcastsLink />}
        </div>
      </header>
      <div className="heading-row">
        <ListingTabs view={view} />
        <div className="actions library-tools">
          <SortSelect view={view} />
          {listing.filterKind && <FilterButton view={view} kind={listing.filterKind} />}
        </div>
      </div>
      {listing.filterKind && <SavedViews view={view} kind={listing.filterKind} />}
      <Loaded query={firstPage}>
        {(page) =>
          page.total > 0 ? (
            <VirtualGrid key={source.key} source={source} firstPage={page} />
          ) : (
            <EmptyView view={view} />
          )
        }
      </Loaded>
    </div>
  );
}

function ListingTabs({ view: { library, listing: current } }: { view: View }) {
  const choices = listings[library.type];
  if (choices.length < 2) return null;
  return (
    <nav className="tabs" aria-label="Lists">
      {choices.map((listing) => (
        <Link
          key={listing.id}
          href={viewPath({ library, listing, sort: storedSort(listing, library) })}
          aria-current={listing === current}
        >
          {listing.id.replace(/^./, (initial) => initial.toUpperCase())}
        </Link>
      ))}
    </nav>
  );
}

function EmptyView({ view: { library, listing, filter, sort } }: { view: View }) {
  if (filter) {
    return (
      <Notice icon={FunnelX} title={`No ${listing.id} match`}>
        Change the filter, or clear it.
      </Notice>
    );
  }
  if ("rank" in sort) {
    return (
      <Notice icon={Trophy} title="Nothing to rank yet">
        This list fills as you play, read and rate.
      </Notice>
    );
  }
  return <EmptyLibrary library={library} listing={listing} />;
}
