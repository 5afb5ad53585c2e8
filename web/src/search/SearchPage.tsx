import "./SearchPage.css";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Search, SearchX } from "lucide-react";
import { useSearchParams } from "wouter";
import { SearchTilesDocument, type SearchTilesQuery } from "../api/generated";
import { READ } from "../api/queryClient";
import { request } from "../api/request";
import { CardList } from "../catalog/CardList";
import { cardOf } from "../catalog/cards";
import { formatCount } from "../format";
import { Section } from "../ui/Section";
import { Loaded, Notice } from "../ui/states";
import { usePageTitle } from "../ui/usePageTitle";
import { useSettled } from "../ui/useSettled";
import { SEARCH_FIELD_ID } from "./useSearchKey";

const TYPING_PAUSE_MS = 120;
/** The index follows the catalogue by about a second, so an answer may lag behind a scan. */
const ASK_AGAIN_MS = 3000;

type Result = SearchTilesQuery["search"][number];

const headings: Record<Result["__typename"], string> = {
  Movie: "Films",
  Show: "Shows",
  Episode: "Episodes",
  Person: "People",
  Album: "Albums",
  Track: "Tracks",
  Book: "Books",
  Podcast: "Podcasts",
};

function focusIfEmpty(field: HTMLInputElement | null) {
  if (field && !field.value) field.focus();
}

/** Part of the first bundle, so that nothing typed right after `/` is lost. */
export function SearchPage() {
  const [search, setSearch] = useSearchParams();
  const typed = search.get("q") ?? "";
  const term = useSettled(typed.trim(), TYPING_PAUSE_MS);
  usePageTitle("Search");
  return (
    <div className="page">
      <h1 className="visually-hidden">Search</h1>
      <search className="field-input search-field">
        <Search className="muted" />
        <input
          id={SEARCH_FIELD_ID}
          ref={focusIfEmpty}
          type="search"
          aria-label="Search for"
          placeholder="Titles and names"
          autoComplete="off"
          spellCheck={false}
          value={typed}
          onChange={({ target }) => setSearch({ q: target.value }, { replace: true })}
        />
      </search>
      {term ? (
        <Results term={term} />
      ) : (
        <Notice icon={Search} title="Search all your libraries">
          Find films, shows, episodes, people, music, books and podcasts.
        </Notice>
      )}
    </div>
  );
}

function Results({ term }: { term: string }) {
  const query = useQuery({
    queryKey: [READ, "search", term],
    queryFn: async () => (await request(SearchTilesDocument, { term })).search,
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => state.dataUpdateCount === 1 && ASK_AGAIN_MS,
  });
  return (
    <Loaded query={query}>
      {(results) => (
        <>
          <p className="visually-hidden" role="status">
            {formatCount(results.length, "result")}
          </p>
          {results.length === 0 && (
            <Notice icon={SearchX} title={`Nothing found for “${term}”`}>
              Titles and names are searched, but not plots.
            </Notice>
          )}
          <div className="search-results">
            {/* The kind with the best match comes first. */}
            {[...new Set(results.map((result) => result.__typename))].map((kind) => (
              <Section key={kind} title={headings[kind]}>
                <CardList
                  className="poster-grid"
                  cards={results.filter((result) => result.__typename === kind).map(cardOf)}
                />
              </Section>
            ))}
          </div>
        </>
      )}
    </Loaded>
  );
}
