use playhouse_model::ItemId;

use super::movies::Movie;
use super::prelude::*;
use super::shows::Episode;

pub(super) struct WatchStatus(store::WatchStatus);

/// The caller's own, newest first.
pub(super) async fn watch_statuses(
    ctx: &Context<'_>,
    item: ItemId,
) -> Result<Option<Vec<WatchStatus>>> {
    Ok(Some(load(ctx, StatusesOf(item)).await?.into_iter().map(WatchStatus).collect()))
}

#[Object]
impl WatchStatus {
    async fn id(&self) -> ID {
        self.0.id.into()
    }

    async fn play_queue_item_id(&self) -> String {
        self.0.play_queue_entry_id.to_string()
    }

    async fn episode(&self, ctx: &Context<'_>) -> Result<Option<Episode>> {
        item(ctx, Some(self.0.item_id)).await
    }

    async fn movie(&self, ctx: &Context<'_>) -> Result<Option<Movie>> {
        item(ctx, Some(self.0.item_id)).await
    }

    async fn watched(&self) -> bool {
        self.0.watched
    }

    async fn progress_in_milliseconds(&self) -> i64 {
        self.0.progress_ms
    }
}
