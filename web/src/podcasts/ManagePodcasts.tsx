import "./podcasts.css";
import { Check, Podcast, RefreshCw } from "lucide-react";
import { Link } from "wouter";
import {
  PodcastSubscriptionsDocument,
  type PodcastSubscriptionsQuery,
  RefreshPodcastsDocument,
  UnsubscribePodcastDocument,
} from "../api/generated";
import { useApiMutation, usePagedQuery } from "../api/hooks";
import { Cover } from "../audio/Cover";
import { findPicture } from "../catalog/facts";
import { formatDate, joinKnown } from "../format";
import { paths } from "../paths";
import { NextPageLoader } from "../ui/NextPageLoader";
import { RemoveButton } from "../ui/RemoveButton";
import { Section } from "../ui/Section";
import { InlineError, Loaded, Notice } from "../ui/states";
import { AddPodcast } from "./AddPodcast";
import { Opml } from "./Opml";

export function ManagePodcasts() {
  const podcasts = usePagedQuery(PodcastSubscriptionsDocument, {});
  const refresh = useApiMutation(RefreshPodcastsDocument);
  return (
    <>
      <AddPodcast />
      <Section
        title="Subscriptions"
        description={refresh.isSuccess ? "The feeds have been asked for new episodes." : undefined}
        actions={
          <button
            type="button"
            className="button"
            aria-busy={refresh.isPending}
            onClick={() => refresh.mutate({})}
          >
            {refresh.isSuccess ? <Check /> : <RefreshCw />}
            Refresh feeds
          </button>
        }
      >
        <InlineError error={refresh.error} />
        <Loaded query={podcasts}>
          {({ items }) =>
            items.length === 0 ? (
              <Notice icon={Podcast} title="No podcasts yet">
                Their library appears with the first subscription.
              </Notice>
            ) : (
              <div>
                <ul className="rows">
                  {items.map((podcast) => (
                    <Subscription key={podcast.id} podcast={podcast} />
                  ))}
                </ul>
                <NextPageLoader query={podcasts} />
              </div>
            )
          }
        </Loaded>
      </Section>
      <Opml />
    </>
  );
}

type Listed = NonNullable<PodcastSubscriptionsQuery["page"]>["content"][number];

function Subscription({ podcast }: { podcast: Listed }) {
  const { id, title, feedUrl, active, lastRefreshedAt, lastError } = podcast;
  return (
    <li className="row podcast-subscription">
      <Cover of={{ name: title, cover: findPicture(podcast, "COVER") }} />
      <div className="row-text">
        <Link href={paths.podcast(id)}>
          <strong>{title}</strong>
        </Link>
        <small>
          {joinKnown([feedUrl, lastRefreshedAt && `read on ${formatDate(lastRefreshedAt)}`])}
        </small>
        <InlineError error={lastError ? new Error(lastError) : null} />
      </div>
      {!active && <span className="badge danger">Withdrawn</span>}
      <RemoveButton
        operation={UnsubscribePodcastDocument}
        id={id}
        verb="Unsubscribe"
        name={`from ${title}`}
        consequence="Its downloads are removed. Positions and ratings come back if you subscribe again."
      />
    </li>
  );
}
