//! Podcasts and their episodes.

mod episodes;
mod mutations;

use playhouse_model::ItemId;
use playhouse_podcasts::PodcastError;
use playhouse_store::podcasts::Feed;

pub(super) use self::episodes::PodcastEpisode;
pub(super) use self::mutations::PodcastMutation;
use super::artwork::{Image, images};
use super::metadata::{Metadata, metadata};
use super::opinions::rating;
use super::paging::*;
use super::prelude::*;

item_types!(Podcast);

impl From<PodcastError> for ApiError {
    fn from(error: PodcastError) -> Self {
        match error {
            PodcastError::Refused(sentence) => Self::BadRequest(sentence),
            PodcastError::Unavailable(sentence) => Self::Unavailable(sentence),
            PodcastError::Store(error) => error.into(),
        }
    }
}

impl Podcast {
    async fn feed(&self, ctx: &Context<'_>) -> Result<Feed> {
        load_one(ctx, FeedOf(self.0.id)).await?.ok_or_else(|| ApiError::no_such("podcast"))
    }
}

async fn episode_order(ctx: &Context<'_>, podcast: ItemId) -> Result<SortingOrder> {
    let chosen = load_one(ctx, OpinionOf(podcast)).await?.and_then(|opinion| opinion.oldest_first);
    Ok(SortingOrder::of(chosen != Some(true)))
}

#[Object]
impl Podcast {
    async fn id(&self) -> ID {
        self.0.id.into()
    }

    async fn title(&self) -> &str {
        &self.0.name
    }

    async fn author(&self, ctx: &Context<'_>) -> Result<Option<String>> {
        Ok(self.feed(ctx).await?.author)
    }

    /// The whole address for an admin. Others see only its host, as the rest may hold a token.
    async fn feed_url(&self, ctx: &Context<'_>) -> Result<String> {
        let address = self.feed(ctx).await?.url;
        if admin(ctx).is_ok() {
            return Ok(address);
        }
        Ok(url::Url::parse(&address).map_err(ApiError::internal)?.origin().ascii_serialization())
    }

    /// False once the publisher has withdrawn the feed, which is then no longer read.
    async fn active(&self, ctx: &Context<'_>) -> Result<bool> {
        Ok(self.feed(ctx).await?.active)
    }

    /// When the feed was last read well.
    async fn last_refreshed_at(&self, ctx: &Context<'_>) -> Result<Option<String>> {
        Ok(self.feed(ctx).await?.refreshed_at.map(|time| time.to_string()))
    }

    /// Why the last reading of the feed failed, if it did.
    async fn last_error(&self, ctx: &Context<'_>) -> Result<Option<String>> {
        Ok(self.feed(ctx).await?.error)
    }

    async fn images(&self, ctx: &Context<'_>) -> Result<Option<Vec<Image>>> {
        images(ctx, self.0.id).await
    }

    async fn metadata(&self, ctx: &Context<'_>) -> Result<Option<Vec<Metadata>>> {
        metadata(ctx, &self.0).await
    }

    async fn rating(&self, ctx: &Context<'_>) -> Result<Option<i32>> {
        rating(ctx, self.0.id).await
    }

    async fn episode_order(&self, ctx: &Context<'_>) -> Result<SortingOrder> {
        episode_order(ctx, self.0.id).await
    }
}

#[derive(SimpleObject)]
struct PodcastDirectoryResult {
    name: Option<String>,
    author: Option<String>,
    feed_url: String,
    artwork_url: Option<String>,
}

#[derive(Default)]
pub(super) struct PodcastQuery;

#[Object]
impl PodcastQuery {
    async fn podcasts(
        &self,
        ctx: &Context<'_>,
        page: Option<i32>,
        size: Option<i32>,
        sorting: Option<SortingEnum>,
        sorting_order: Option<SortingOrder>,
        library_id: Option<ID>,
    ) -> Result<Option<Page<Podcast>>> {
        let order = order_or(Order::BY_NAME, sorting, sorting_order);
        page_of_items(ctx, library_id, None, order, window(page, size, 20)).await
    }

    async fn podcast_by_id(&self, ctx: &Context<'_>, id: Option<ID>) -> Result<Option<Podcast>> {
        item_by_id(ctx, id).await
    }

    /// By time of publication, in the caller's order for this podcast unless one is given.
    async fn podcast_episodes(
        &self,
        ctx: &Context<'_>,
        podcast_id: ID,
        page: Option<i32>,
        size: Option<i32>,
        sorting_order: Option<SortingOrder>,
    ) -> Result<Page<PodcastEpisode>> {
        let (session, window) = (session(ctx)?, window(page, size, 25));
        let podcast = parse_id(&podcast_id)?;
        let newest_first =
            sorting_order.unwrap_or(episode_order(ctx, podcast).await?).is_descending();
        let mut conn = session.read().await?;
        let page =
            conn.page_of_podcast_episodes(&session.viewer, podcast, newest_first, window).await?;
        Ok(Page::of(page, window, PodcastEpisode::wrap))
    }

    async fn podcast_episode_by_id(
        &self,
        ctx: &Context<'_>,
        id: Option<ID>,
    ) -> Result<Option<PodcastEpisode>> {
        item_by_id(ctx, id).await
    }

    /// Asks Apple's directory.
    async fn search_podcast_directory(
        &self,
        ctx: &Context<'_>,
        term: String,
    ) -> Result<Vec<PodcastDirectoryResult>> {
        let entries = session(ctx)?.services().podcasts.search_directory(&term).await?;
        let results = entries.into_iter().filter_map(|entry| {
            Some(PodcastDirectoryResult {
                name: entry.name,
                author: entry.author,
                feed_url: entry.feed_url?,
                artwork_url: entry.artwork_url,
            })
        });
        Ok(results.collect())
    }

    /// The subscriptions as an OPML file, private addresses included. For admins only.
    async fn export_opml(&self, ctx: &Context<'_>) -> Result<String> {
        let session = admin(ctx)?;
        let feeds = session.read().await?.subscriptions(&session.viewer).await?;
        Ok(playhouse_podcasts::write_opml(&feeds))
    }
}
