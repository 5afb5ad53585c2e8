import { useSearchParams } from "wouter";
import type { LibraryFragment } from "../api/generated";
import { usePagedQuery } from "../api/hooks";
import { useViewer } from "../auth/viewer";
import { formatCount } from "../format";
import { NextPageLoader } from "../ui/NextPageLoader";
import { Loaded, NotFound } from "../ui/states";
import { usePageTitle } from "../ui/usePageTitle";
import { EmptyLibrary } from "./EmptyLibrary";
import { libraryKind } from "./libraryKinds";
import { PosterCard } from "./Poster";
import { chooseSort, sorts } from "./sorts";

const PAGE_SIZE = 60;

export function LibraryPage({ id }: { id: string }) {
  const library = useViewer().libraries.find((candidate) => candidate.id === id);
  return library ? <Library library={library} /> : <NotFound what="library" />;
}

function Library({ library }: { library: LibraryFragment }) {
  const [search, setSearch] = useSearchParams();
  const kind = libraryKind(library);
  const { id: sortId, sorting, order } = chooseSort(search.get("sort"), library);
  const titles = usePagedQuery(kind.titles, {
    libraryId: library.id,
    sorting,
    order,
    size: PAGE_SIZE,
  });
  usePageTitle(library.name);

  return (
    <div className="page">
      <header className="heading-row">
        <div>
          <h1>{library.name}</h1>
          {titles.data && <p className="muted">{formatCount(titles.data.total, kind.noun)}</p>}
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
            <EmptyLibrary kind={kind} />
          ) : (
            <div>
              <ul className="poster-grid">
                {items.map((title) => (
                  <PosterCard key={title.id} title={title} href={kind.titlePath(title.id)} />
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
