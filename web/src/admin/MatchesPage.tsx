import { useInfiniteQuery } from "@tanstack/react-query";
import { CircleCheck, CircleQuestionMark, WandSparkles } from "lucide-react";
import { Link } from "wouter";
import { DoubtfulMatchesDocument, type MatchFragment } from "../api/generated";
import { READ } from "../api/queryClient";
import { request } from "../api/request";
import { joinKnown } from "../format";
import { DialogButton } from "../ui/DialogButton";
import { NextPageLoader } from "../ui/NextPageLoader";
import { Section } from "../ui/Section";
import { Loaded, Notice } from "../ui/states";
import { FixMatchForm } from "./items/FixMatchForm";
import { correctableKind } from "./items/itemKinds";

const PAGE_SIZE = 50;
/** A doubt changes no item, so nothing announces it. */
const POLL_MS = 5000;

export function MatchesPage() {
  const doubtful = useInfiniteQuery({
    queryKey: [READ, "doubtful matches"],
    queryFn: async ({ pageParam: page }) =>
      (await request(DoubtfulMatchesDocument, { page, size: PAGE_SIZE })).doubtfulMatches,
    refetchInterval: POLL_MS,
    initialPageParam: 0,
    getNextPageParam: (last, pages) => (last.length === PAGE_SIZE ? pages.length : undefined),
  });
  return (
    <Section
      title="Doubtful matches"
      description="A provider has candidates for these, but none is clearly the one."
    >
      <Loaded query={doubtful}>
        {({ pages }) =>
          pages.flat().length === 0 ? (
            <Notice icon={CircleCheck} title="Nothing to decide">
              To correct any other title, open it and pick Fix match or Edit under More.
            </Notice>
          ) : (
            <>
              <ul className="rows">
                {pages.flat().map((match) => (
                  <DoubtfulMatch key={match.mediaId} match={match} />
                ))}
              </ul>
              <NextPageLoader query={doubtful} />
            </>
          )
        }
      </Loaded>
    </Section>
  );
}

function DoubtfulMatch({ match: { mediaId: id, kind, name, year } }: { match: MatchFragment }) {
  const { noun, matchedPage } = correctableKind(kind) ?? {};
  return (
    <li className="row">
      <CircleQuestionMark className="muted" />
      <div className="row-text">
        <strong>{matchedPage ? <Link href={matchedPage(id)}>{name}</Link> : name}</strong>
        <small>{joinKnown([noun, year])}</small>
      </div>
      <DialogButton icon={WandSparkles} label="Fix match">
        {(close) => <FixMatchForm item={{ id, name }} onDone={close} />}
      </DialogButton>
    </li>
  );
}
