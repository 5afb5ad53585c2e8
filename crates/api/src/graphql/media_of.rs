//! The fields by which a row of some list points at an item of any kind.

use playhouse_model::{ItemId, together};

use super::books::{Book, Chapter};
use super::movies::Movie;
use super::music::Track;
use super::podcasts::PodcastEpisode;
use super::prelude::*;
use super::shows::Episode;

#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "together::MediaType")]
pub(super) enum MediaType {
    Movie,
    Episode,
    Track,
    Chapter,
    Book,
    PodcastEpisode,
    Comic,
}

impl MediaType {
    pub fn of(kind: ItemKind) -> Self {
        together::MediaType::of(kind).into()
    }
}

/// The field of the item's kind is set, unless the caller may not see it or it has vanished.
pub(super) struct MediaOf(pub ItemId);

#[Object]
impl MediaOf {
    async fn movie(&self, ctx: &Context<'_>) -> Result<Option<Movie>> {
        item(ctx, Some(self.0)).await
    }

    async fn episode(&self, ctx: &Context<'_>) -> Result<Option<Episode>> {
        item(ctx, Some(self.0)).await
    }

    async fn track(&self, ctx: &Context<'_>) -> Result<Option<Track>> {
        item(ctx, Some(self.0)).await
    }

    async fn chapter(&self, ctx: &Context<'_>) -> Result<Option<Chapter>> {
        item(ctx, Some(self.0)).await
    }

    async fn podcast_episode(&self, ctx: &Context<'_>) -> Result<Option<PodcastEpisode>> {
        item(ctx, Some(self.0)).await
    }

    /// Also set for a chapter.
    async fn book(&self, ctx: &Context<'_>) -> Result<Option<Book>> {
        match load_one(ctx, ItemWithId(self.0)).await? {
            Some(chapter) if chapter.kind == ItemKind::Chapter => {
                item(ctx, chapter.parent_id).await
            }
            other => Ok(other.and_then(Book::of)),
        }
    }
}
