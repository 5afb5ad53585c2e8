use playhouse_store::podcasts::FeedEpisode;

use super::Podcast;
use crate::graphql::media_files::{MediaFile, media_files};
use crate::graphql::metadata::{Metadata, metadata};
use crate::graphql::prelude::*;
use crate::graphql::watch_status::{WatchStatus, watch_statuses};

pub(in crate::graphql) struct PodcastEpisode(Item);

impl ItemType for PodcastEpisode {
    const KIND: ItemKind = ItemKind::PodcastEpisode;

    fn wrap(item: Item) -> Self {
        Self(item)
    }
}

impl PodcastEpisode {
    async fn entry(&self, ctx: &Context<'_>) -> Result<FeedEpisode> {
        load_one(ctx, FeedEntryOf(self.0.id)).await?.ok_or_else(|| ApiError::no_such("episode"))
    }

    /// `None` until there is a file that can be played.
    async fn file_duration_ms(&self, ctx: &Context<'_>) -> Result<Option<i64>> {
        Ok(load_one(ctx, VersionsOf(self.0.id)).await?.map(|version| version.link.duration_ms))
    }
}

#[Object]
impl PodcastEpisode {
    async fn id(&self) -> ID {
        self.0.id.into()
    }

    async fn title(&self) -> &str {
        &self.0.name
    }

    async fn podcast(&self, ctx: &Context<'_>) -> Result<Podcast> {
        required_item(ctx, self.0.parent_id).await
    }

    async fn published_at(&self, ctx: &Context<'_>) -> Result<Option<String>> {
        Ok(self.entry(ctx).await?.published_at.map(|time| time.to_string()))
    }

    async fn episode_number(&self, ctx: &Context<'_>) -> Result<Option<i32>> {
        Ok(self.entry(ctx).await?.episode_number)
    }

    async fn season_number(&self, ctx: &Context<'_>) -> Result<Option<i32>> {
        Ok(self.entry(ctx).await?.season_number)
    }

    /// Only then can it be played.
    async fn downloaded(&self, ctx: &Context<'_>) -> Result<bool> {
        Ok(self.file_duration_ms(ctx).await?.is_some())
    }

    /// Whether its download is under way or waits for its turn.
    async fn downloading(&self, ctx: &Context<'_>) -> Result<bool> {
        // In one wave with `downloaded` and `downloadError`, so that the three agree.
        let (download, duration) =
            tokio::try_join!(load_one(ctx, DownloadOf(self.0.id)), self.file_duration_ms(ctx))?;
        let is_wanted = download.is_some_and(|it| it.directory_id.is_some() && it.error.is_none());
        Ok(is_wanted && duration.is_none())
    }

    /// Why its download has failed, while that waits to be tried again.
    async fn download_error(&self, ctx: &Context<'_>) -> Result<Option<String>> {
        Ok(load_one(ctx, DownloadOf(self.0.id)).await?.and_then(|download| download.error))
    }

    /// The file's once it is downloaded, and until then what the feed says.
    async fn duration_in_milliseconds(&self, ctx: &Context<'_>) -> Result<Option<i64>> {
        let measured = self.file_duration_ms(ctx).await?.filter(|duration| *duration > 0);
        Ok(measured.or(self.entry(ctx).await?.duration_ms))
    }

    async fn metadata(&self, ctx: &Context<'_>) -> Result<Option<Vec<Metadata>>> {
        metadata(ctx, &self.0).await
    }

    async fn media_file(&self, ctx: &Context<'_>) -> Result<Option<Vec<MediaFile>>> {
        media_files(ctx, self.0.id).await
    }

    async fn watch_status(&self, ctx: &Context<'_>) -> Result<Option<Vec<WatchStatus>>> {
        watch_statuses(ctx, self.0.id).await
    }
}
