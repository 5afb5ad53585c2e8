import { useSearchParams } from "wouter";
import type { LibraryFragment } from "../api/generated";
import { usePagedQuery } from "../api/hooks";
import { useViewer } from "../auth/viewer";
import { formatCount } from "../format";
import { NextPageLoader } from "../ui/NextPageLoader";
import { Loaded, NotFound } from "../ui/states";
import { usePageTitle } from "../ui/usePageTitle";
import { EmptyLibrary } from "./EmptyLibrary";
import { type Listing, libraryKind } from "./libraryKinds";
import { PosterCard } from "./Poster";
import { chooseSort, sorts } from "./sorts";
import { UnsupportedLibrary } from "./UnsupportedLibrary";

const PAGE_SIZE = 60;

export function LibraryPage({ id }: { id: string }) {
  const library = useViewer().libraries.find((candidate) => candidate.id === id);
  return library ? <Library library={library} /> : <NotFound what="library" />;
}

function Library({ library }: { library: LibraryFragment }) {
  const { listing } = libraryKind(library);
  usePageTitle(library.name);
  return listing ? (
    <TitleGrid library={library} listing={listing} />
  ) : (
    <UnsupportedLibrary library={library} />
  );
}

function TitleGrid({ library, listing }: { library: LibraryFragment; listing: Listing }) {
  const [search, setSearch] = useSearchParams();
  const { id: sortId, sorting, order } = chooseSort(search.get("sort"), library);
  const titles = usePagedQuery(listing.titles, {
    libraryId: library.id,
    sorting,
    order,
    size: PAGE_SIZE,
  });

  return (
    <div className="page">
      <header className="heading-row">
        <div>
          <h1>{library.name}</h1>
          {titles.data && <p className="muted">{formatCount(titles.data.total, listing.noun)}</p>}
        </div>
        <select
          aria-label="Sort by"
          value={sortId}
          onChange={(event) => setSearch({ sort: event.target.value }, { replace: true })}
        >
          {sorts.map(({ id, label }) => (
            <option key={id} value={id}>
              {label}
            </option>
          ))}
        </select>
      </header>
      <Loaded query={titles}>
        {({ items }) =>
          items.length === 0 ? (
            <EmptyLibrary icon={libraryKind(library).icon} noun={listing.noun} />
          ) : (
            <div>
              <ul className="poster-grid">
                {items.map((title) => (
                  <PosterCard key={title.id} title={title} href={listing.titlePath(title.id)} />
                ))}
              </ul>
              <NextPageLoader query={titles} />
            </div>
          )
        }
      </Loaded>
    </div>
  );
}
