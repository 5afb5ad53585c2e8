//! Play queues, through which players save and resume progress.

mod creation;
mod edits;
mod heartbeat;
mod prefetch;

use async_graphql::MergedObject;
use playhouse_model::QueueSource;
use playhouse_store::Entry;

use super::media_of::{MediaOf, MediaType};
use super::prelude::*;
use super::together::RemoteControlScope;

#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "QueueSource")]
enum PlayQueueSourceType {
    Movie,
    Show,
    Album,
    Library,
    Book,
    Podcast,
    Artist,
    Filter,
    Playlist,
}

struct PlayQueue(store::PlayQueue);

impl PlayQueue {
    /// Whom a queue is shared with is for its owner to know.
    fn own_control(&self, ctx: &Context<'_>) -> Result<Option<&model::Control>> {
        let is_own = session(ctx)?.viewer.user.id == self.0.user_id;
        Ok(self.0.control.as_ref().filter(|_| is_own))
    }
}

#[Object]
impl PlayQueue {
    async fn id(&self) -> ID {
        self.0.id.into()
    }

    async fn current_item_id(&self) -> Option<String> {
        Some(self.0.current_entry_id?.to_string())
    }

    async fn current_item(&self, ctx: &Context<'_>) -> Result<Option<PlayQueueItem>> {
        Ok(session(ctx)?.read().await?.current_entry(&self.0).await?.map(PlayQueueItem))
    }

    async fn progress_in_milliseconds(&self) -> i64 {
        self.0.progress_ms
    }

    async fn shuffle(&self) -> bool {
        self.0.shuffle
    }

    async fn source_type(&self) -> Option<PlayQueueSourceType> {
        Some(self.0.source.into())
    }

    /// Whether all of the source has become items of the queue.
    async fn source_exhausted(&self) -> bool {
        self.0.source_exhausted
    }

    /// The current item, and up to ten on each side of it.
    async fn play_queue_items(&self, ctx: &Context<'_>) -> Result<Option<Vec<PlayQueueItem>>> {
        let entries = session(ctx)?.read().await?.queue_window(&self.0).await?;
        Ok(Some(entries.into_iter().map(PlayQueueItem).collect()))
    }

    async fn control_scope_override(
        &self,
        ctx: &Context<'_>,
    ) -> Result<Option<RemoteControlScope>> {
        Ok(self.own_control(ctx)?.map(|control| control.scope.into()))
    }

    async fn control_allowed_user_ids(&self, ctx: &Context<'_>) -> Result<Vec<ID>> {
        let allowed = self.own_control(ctx)?.into_iter().flat_map(|control| &control.allowed);
        Ok(allowed.map(ID::from).collect())
    }
}

struct PlayQueueItem(Entry);

#[Object]
impl PlayQueueItem {
    async fn id(&self) -> ID {
        self.0.id.into()
    }

    async fn position(&self) -> f64 {
        self.0.position as f64
    }

    async fn r#type(&self) -> MediaType {
        MediaType::of(self.0.kind)
    }

    async fn accessible(&self, ctx: &Context<'_>) -> Result<bool> {
        Ok(load_one(ctx, ItemWithId(self.0.item_id)).await?.is_some())
    }

    #[graphql(flatten)]
    async fn media(&self) -> MediaOf {
        MediaOf(self.0.item_id)
    }
}

#[derive(Default)]
pub(super) struct PlayQueueQuery;

#[Object]
impl PlayQueueQuery {
    /// For its owner, and for those who may control it.
    async fn get_play_queue(&self, ctx: &Context<'_>, id: ID) -> Result<Option<PlayQueue>> {
        let session = session(ctx)?;
        let found = session.read().await?.play_queue(&session.viewer, parse_id(&id)?).await?;
        Ok(found.map(|(queue, _)| PlayQueue(queue)))
    }
}

#[derive(MergedObject, Default)]
pub(super) struct PlayQueueMutation(creation::Creation, heartbeat::Heartbeats, edits::Edits);
