//! How far users have come in each item.

use crate::prelude::*;

/// One time that a user played an item.
#[derive(Debug, Clone, PartialEq, Queryable, Selectable, Insertable)]
#[diesel(table_name = watch_statuses)]
pub struct WatchStatus {
    pub id: WatchStatusId,
    pub user_id: UserId,
    pub item_id: ItemId,
    pub play_queue_entry_id: PlayQueueItemId,
    pub watched: bool,
    pub progress_ms: i64,
    pub updated_at: Timestamp,
}

impl Conn {
    /// The user's statuses of these items, newest first.
    pub async fn watch_statuses(&mut self, user: UserId, items: &[ItemId]) -> Result<Vec<WatchStatus>> {
        use watch_statuses::{id, item_id, updated_at, user_id};
        run_for_keys!(self, load, items, |chunk| watch_statuses::table
            .filter(item_id.eq_any(chunk).and(user_id.eq(user)))
            .order((updated_at.desc(), id.desc())))
    }
}

impl Tx {
    /// The one way to write a watch status.
    pub(crate) async fn save_watch_status(&mut self, status: &WatchStatus) -> Result<()> {
        use crate::schema::watch_statuses::*;
        run!(
            self,
            execute,
            insert_into(table).values(status).on_conflict((user_id, play_queue_entry_id)).do_update().set((
                watched.eq(excluded(watched)),
                progress_ms.eq(excluded(progress_ms)),
                updated_at.eq(excluded(updated_at)),
            ))
        )?;
        Ok(())
    }
}
