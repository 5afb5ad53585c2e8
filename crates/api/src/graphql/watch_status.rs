//! Where the caller is in an item.

use playhouse_model::ItemId;

use super::media_of::MediaOf;
use super::prelude::*;

#[derive(SimpleObject)]
pub(super) struct WatchStatus {
    id: ID,
    play_queue_item_id: String,
    watched: bool,
    progress_in_milliseconds: i64,
    reading_location: Option<String>,
    reading_progress: Option<f64>,
    updated_at: String,
    #[graphql(flatten)]
    media: MediaOf,
}

impl From<store::WatchStatus> for WatchStatus {
    fn from(status: store::WatchStatus) -> Self {
        Self {
            id: status.id.into(),
            play_queue_item_id: status.play_id.to_string(),
            watched: status.watched,
            progress_in_milliseconds: status.progress_ms,
            reading_progress: status.reading.as_ref().map(|place| place.progress),
            reading_location: status.reading.map(|place| place.location),
            updated_at: status.updated_at.to_string(),
            media: MediaOf(status.item_id),
        }
    }
}

/// The caller's own, newest first.
pub(super) async fn watch_statuses(
    ctx: &Context<'_>,
    item: ItemId,
) -> Result<Option<Vec<WatchStatus>>> {
    Ok(Some(load(ctx, StatusesOf(item)).await?.into_iter().map(WatchStatus::from).collect()))
}

#[derive(Enum, Clone, Copy, PartialEq, Eq)]
enum BookProgressMode {
    Reading,
    Listening,
}

#[derive(SimpleObject)]
pub(super) struct BookProgress {
    mode: BookProgressMode,
    progress: f64,
    finished: bool,
    duration_in_milliseconds: Option<i64>,
    position_in_milliseconds: Option<i64>,
    updated_at: String,
}

impl From<store::BookProgress> for BookProgress {
    fn from(progress: store::BookProgress) -> Self {
        let (position_in_milliseconds, duration_in_milliseconds) = progress.listened_ms.unzip();
        Self {
            mode: progress
                .listened_ms
                .map_or(BookProgressMode::Reading, |_| BookProgressMode::Listening),
            progress: progress.share,
            finished: progress.finished,
            duration_in_milliseconds,
            position_in_milliseconds,
            updated_at: progress.updated_at.to_string(),
        }
    }
}
