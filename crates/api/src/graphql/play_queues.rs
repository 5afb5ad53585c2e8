//! Play queues, through which players save and resume progress.

use playhouse_model::QueueSource;
use playhouse_model::status::{PlaybackSession, StatusMessage};
use playhouse_store::{QueueEntry, QueueRequest};

use super::context::Session;
use super::movies::Movie;
use super::prefetch::{StreamSettingsInput, prefetch_next};
use super::prelude::*;
use super::shows::Episode;

#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "QueueSource")]
enum PlayQueueSourceType {
    Movie,
    Show,
}

#[derive(Enum, Clone, Copy, PartialEq, Eq)]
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
        match kind {
            ItemKind::Episode => Self::Episode,
            ItemKind::Track => Self::Track,
            ItemKind::Chapter => Self::Chapter,
            ItemKind::Book => Self::Book,
            _ => Self::Movie,
        }
    }
}

#[derive(Enum, Clone, Copy, PartialEq, Eq)]
pub(super) enum PlayState {
    Playing,
    Paused,
}

#[derive(InputObject)]
struct CreatePlayQueueInput {
    source_type: PlayQueueSourceType,
    source_id: Option<ID>,
    /// Without it, the queue starts where the user left off.
    start_id: Option<ID>,
    shuffle: Option<bool>,
}

struct PlayQueue(store::PlayQueue);

impl PlayQueue {
    async fn window(&self, ctx: &Context<'_>) -> Result<Vec<PlayQueueItem>> {
        let entries = session(ctx)?.read().await?.queue_window(&self.0).await?;
        Ok(entries.into_iter().map(|(entry, kind)| PlayQueueItem { entry, kind }).collect())
    }
}

#[Object]
impl PlayQueue {
    async fn id(&self) -> ID {
        self.0.id.into()
    }

    async fn current_item_id(&self) -> Option<String> {
        Some(self.0.current_entry_id.to_string())
    }

    async fn current_item(&self, ctx: &Context<'_>) -> Result<Option<PlayQueueItem>> {
        Ok(self
            .window(ctx)
            .await?
            .into_iter()
            .find(|item| item.entry.id == self.0.current_entry_id))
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

    /// A queue holds all of its film or show from the start.
    async fn source_exhausted(&self) -> bool {
        true
    }

    /// The current item, and up to ten on each side of it.
    async fn play_queue_items(&self, ctx: &Context<'_>) -> Result<Option<Vec<PlayQueueItem>>> {
        self.window(ctx).await.map(Some)
    }
}

struct PlayQueueItem {
    entry: QueueEntry,
    kind: ItemKind,
}

#[Object]
impl PlayQueueItem {
    async fn id(&self) -> ID {
        self.entry.id.into()
    }

    async fn position(&self) -> f64 {
        self.entry.position as f64
    }

    async fn r#type(&self) -> MediaType {
        MediaType::of(self.kind)
    }

    async fn accessible(&self, ctx: &Context<'_>) -> Result<bool> {
        Ok(!load(ctx, ItemWithId(self.entry.item_id)).await?.is_empty())
    }

    async fn movie(&self, ctx: &Context<'_>) -> Result<Option<Movie>> {
        item(ctx, Some(self.entry.item_id)).await
    }

    async fn episode(&self, ctx: &Context<'_>) -> Result<Option<Episode>> {
        item(ctx, Some(self.entry.item_id)).await
    }
}

#[derive(Default)]
pub(super) struct PlayQueueQuery;

#[Object]
impl PlayQueueQuery {
    async fn get_play_queue(&self, ctx: &Context<'_>, id: ID) -> Result<Option<PlayQueue>> {
        let session = session(ctx)?;
        Ok(session.read().await?.play_queue(&session.viewer, parse_id(&id)?).await?.map(PlayQueue))
    }
}

#[derive(Default)]
pub(super) struct PlayQueueMutation;

#[Object]
impl PlayQueueMutation {
    async fn create_play_queue(
        &self,
        ctx: &Context<'_>,
        input: CreatePlayQueueInput,
    ) -> Result<PlayQueue> {
        let session = session(ctx)?;
        let source_id = input
            .source_id
            .ok_or_else(|| ApiError::bad_request("This source needs a sourceId."))?;
        let request = QueueRequest {
            source: input.source_type.into(),
            source_id: parse_id(&source_id)?,
            start: input.start_id.as_ref().map(parse_id).transpose()?,
            shuffle: input.shuffle.unwrap_or(false),
        };
        let mut tx = session.write().await?;
        let queue = tx.create_play_queue(&session.viewer, request).await?;
        tx.commit().await?;
        queue.map(PlayQueue).ok_or_else(|| ApiError::no_such("source to play"))
    }

    /// A player's heartbeat. It is on disk when this returns.
    async fn update_play_queue(
        &self,
        ctx: &Context<'_>,
        id: ID,
        progress_in_milliseconds: i32,
        play_queue_item_id: ID,
        stream_settings: Option<StreamSettingsInput>,
        play_state: Option<PlayState>,
    ) -> Result<Option<PlayQueue>> {
        let session = session(ctx)?;
        let (id, entry) = (parse_id(&id)?, parse_id(&play_queue_item_id)?);
        let mut tx = session.write().await?;
        if let Some(settings) = stream_settings {
            prefetch_next(
                &mut tx,
                &session.viewer,
                id,
                entry,
                progress_in_milliseconds.into(),
                &settings,
            )
            .await?;
        }
        let queue = tx
            .update_play_queue(&session.viewer, id, entry, progress_in_milliseconds.max(0).into())
            .await?;
        tx.commit().await?;
        if let Some(queue) = &queue {
            announce(session, queue, play_state == Some(PlayState::Paused)).await?;
        }
        Ok(queue.map(PlayQueue))
    }
}

/// Tells every node what is playing.
async fn announce(session: &Session, queue: &store::PlayQueue, is_paused: bool) -> Result<()> {
    let (viewer, mut conn) = (&session.viewer, session.read().await?);
    let Some(entry) = conn.queue_entry(queue.id, queue.current_entry_id).await? else {
        return Ok(());
    };
    let Some(item) = conn.visible_items(viewer, &[entry.item_id]).await?.pop() else {
        return Ok(());
    };
    let Some(library) = item.library_id else { return Ok(()) };
    let show = conn.visible_items(viewer, item.grandparent_id.as_slice()).await?.pop();
    let pictured: Vec<_> =
        [Some(item.id), item.parent_id, item.grandparent_id].into_iter().flatten().collect();
    let images = conn.images_of(viewer, &pictured).await?.into_iter().map(|placed| placed.image);
    let timeline = store::timeline_of(&conn.versions(viewer, &[item.id]).await?);
    session.services().runtime.status().publish(StatusMessage::Playback(PlaybackSession {
        play_queue: queue.id,
        entry: entry.id,
        user: viewer.user.id,
        user_name: viewer.user.name.clone(),
        library,
        item: item.id,
        kind: item.kind,
        title: match show {
            Some(show) => {
                format!("{} S{:02}E{:02} {}", show.name, item.group_number, item.number, item.name)
                    .trim()
                    .into()
            }
            None => item.name,
        },
        artwork: images.min_by_key(|image| image.role).map(|image| image.id),
        duration_ms: timeline.start_ms + timeline.duration_ms,
        progress_ms: queue.progress_ms,
        is_paused,
        node: session.services().node.name.clone(),
        at: queue.updated_at,
    }));
    Ok(())
}
