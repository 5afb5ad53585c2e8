import "./podcasts.css";
import { Podcast as PodcastIcon, RefreshCw } from "lucide-react";
import { useEffect, useState } from "react";
import {
  EpisodesOfPodcastDocument,
  PodcastDetailsDocument,
  type PodcastDetailsQuery,
  RefreshPodcastsDocument,
  SetPodcastOrderDocument,
  type SortingOrder,
} from "../api/generated";
import { useApiMutation, useApiQuery, usePagedQuery } from "../api/hooks";
import { playAudio } from "../audio/commands";
import { StartButtons } from "../audio/StartButtons";
import { Hero } from "../catalog/Hero";
import { ItemActions } from "../catalog/ItemActions";
import { formatCount } from "../format";
import { MenuItem } from "../ui/Menu";
import { NextPageLoader } from "../ui/NextPageLoader";
import { Section } from "../ui/Section";
import { InlineError, Loaded, NotFound, Notice } from "../ui/states";
import { PodcastEpisode } from "./PodcastEpisode";

const DOWNLOAD_CHECK_MS = 1500;

type Podcast = NonNullable<PodcastDetailsQuery["podcastById"]>;

export function PodcastPage({ id }: { id: string }) {
  const refresh = useApiMutation(RefreshPodcastsDocument);
  return (
    <Loaded query={useApiQuery(PodcastDetailsDocument, { id })}>
      {({ podcastById: podcast }) =>
        podcast ? (
          <>
            <Hero title={podcast} shape="square" byline={podcast.author}>
              <div className="actions">
                <StartButtons onPlay={() => playAudio({ sourceType: "PODCAST", sourceId: id })} />
                <ItemActions kind="PODCAST" item={podcast}>
                  <MenuItem
                    icon={RefreshCw}
                    label="Check for new episodes"
                    onClick={() => refresh.mutate({})}
                  />
                </ItemActions>
              </div>
              {!podcast.active && <p className="muted">The publisher has withdrawn this feed.</p>}
              <InlineError
                error={podcast.lastError ? new Error(podcast.lastError) : refresh.error}
              />
            </Hero>
            <div className="page">
              <Episodes key={id} podcast={podcast} />
            </div>
          </>
        ) : (
          <NotFound what="podcast" />
        )
      }
    </Loaded>
  );
}

function Episodes({ podcast: { id, episodeOrder } }: { podcast: Podcast }) {
  const episodes = usePagedQuery(EpisodesOfPodcastDocument, { id, order: episodeOrder });
  const setOrder = useApiMutation(SetPodcastOrderDocument);
  /** The episode to play, as soon as it is downloaded. */
  const [wantedId, setWantedId] = useState<string>();
  const { data, refetch } = episodes;
  const isWantedReady = data?.items.some(
    (episode) => episode.id === wantedId && episode.downloaded,
  );
  const isDownloading = data?.items.some(({ downloading }) => downloading);

  useEffect(() => {
    if (!isWantedReady) return;
    setWantedId(undefined);
    void playAudio({ sourceType: "PODCAST", sourceId: id, startId: wantedId });
  }, [isWantedReady, wantedId, id]);

  // A download that fails changes nothing in the library, so no subscription tells of it.
  useEffect(() => {
    if (!isDownloading) return;
    const timer = setInterval(() => refetch({ cancelRefetch: false }), DOWNLOAD_CHECK_MS);
    return () => clearInterval(timer);
  }, [isDownloading, refetch]);

  return (
    <Section
      title="Episodes"
      className="podcast-episodes"
      description={data && formatCount(data.total, "episode")}
      actions={
        <select
          aria-label="Order"
          value={setOrder.isPending ? setOrder.variables.order : episodeOrder}
          onChange={({ target }) => setOrder.mutate({ id, order: target.value as SortingOrder })}
        >
          <option value="DESCENDING">Newest first</option>
          <option value="ASCENDING">Oldest first</option>
        </select>
      }
    >
      <InlineError error={setOrder.error} />
      <Loaded query={episodes}>
        {({ items }) =>
          items.length === 0 ? (
            <Notice icon={PodcastIcon} title="There are no episodes yet" />
          ) : (
            <div>
              <ol>
                {items.map((episode) => (
                  <PodcastEpisode
                    key={episode.id}
                    episode={episode}
                    onPlay={() => setWantedId(episode.id)}
                  />
                ))}
              </ol>
              <NextPageLoader query={episodes} />
            </div>
          )
        }
      </Loaded>
    </Section>
  );
}
