import "./items.css";
import { useQuery } from "@tanstack/react-query";
import { Search } from "lucide-react";
import { useState } from "react";
import {
  MatchCandidatesDocument,
  type MatchFragment,
  type MatchInput,
  MatchOfDocument,
  type MetadataSource,
  SetMatchDocument,
} from "../../api/generated";
import { useApiMutation, useApiQuery } from "../../api/hooks";
import { request } from "../../api/request";
import { joinKnown } from "../../format";
import { Field } from "../../ui/fields";
import { IconButton } from "../../ui/IconButton";
import { InlineError, Loaded } from "../../ui/states";

const providerNames: Partial<Record<MetadataSource, string>> = {
  TVMAZE: "TVmaze",
  MUSICBRAINZ: "MusicBrainz",
  OPEN_LIBRARY: "Open Library",
  WIKIDATA: "Wikidata",
  WIKIPEDIA: "Wikipedia",
};

const providerName = (provider: MetadataSource) => providerNames[provider] ?? provider;

function describeMatch(match: MatchFragment | null): string {
  if (!match) return "No provider has been asked about it yet.";
  const { state, provider, providerId } = match;
  if (state === "DOUBTFUL") return "None of the candidates is clearly the one.";
  if (!provider) return state === "CHOSEN" ? "It is set to match nothing." : "Nothing has matched.";
  const how = state === "CHOSEN" ? "by an admin" : "automatically";
  return `It was matched ${how} with ${providerName(provider)} ${providerId}.`;
}

interface FixMatchProps {
  item: { id: string; name: string };
  onDone: () => void;
}

export function FixMatchForm({ item: { id, name }, onDone }: FixMatchProps) {
  const [search, setSearch] = useState<{ title?: string; year?: number }>({});
  const match = useApiQuery(MatchOfDocument, { id }).data?.matchOf;
  // Not among the reads that each change refreshes, as it asks a provider.
  const candidates = useQuery({
    queryKey: ["candidates", id, search],
    queryFn: () => request(MatchCandidatesDocument, { id, ...search }),
    refetchOnWindowFocus: false,
  });
  const choose = useApiMutation(SetMatchDocument, onDone);
  const isCurrent = ({ provider, providerId }: MatchInput) =>
    provider === match?.provider && providerId === match.providerId;

  return (
    <>
      {match !== undefined && <p className="muted">{describeMatch(match)}</p>}
      <form
        className="match-search"
        onSubmit={(event) => {
          event.preventDefault();
          const typed = new FormData(event.currentTarget);
          setSearch({
            title: String(typed.get("title")),
            year: Number(typed.get("year")) || undefined,
          });
        }}
      >
        <Field label="Title" name="title" defaultValue={name} autoComplete="off" />
        <Field label="Year" name="year" type="number" min={1} max={9999} required={false} />
        <IconButton type="submit" icon={Search} label="Search" />
      </form>
      <Loaded query={candidates}>
        {({ matchCandidates }) =>
          matchCandidates.length === 0 ? (
            <p className="nothing">No candidates. Try another title or year.</p>
          ) : (
            <ul className="rows candidates" aria-label="Candidates" aria-busy={choose.isPending}>
              {matchCandidates.map(({ provider, providerId, title, year, detail, score }) => (
                <li key={provider + providerId}>
                  <button
                    type="button"
                    className="row"
                    onClick={() => choose.mutate({ id, match: { provider, providerId } })}
                  >
                    <span className="row-text">
                      <strong>{joinKnown([title, year && `(${year})`], " ")}</strong>
                      <small>{joinKnown([providerName(provider), detail])}</small>
                    </span>
                    <span className="badge">
                      {isCurrent({ provider, providerId })
                        ? "Current"
                        : `${Math.round(score * 100)}% alike`}
                    </span>
                  </button>
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
      <InlineError error={choose.error} />
      <button type="button" className="button" onClick={() => choose.mutate({ id, match: null })}>
        Nothing matches it
      </button>
    </>
  );
}
