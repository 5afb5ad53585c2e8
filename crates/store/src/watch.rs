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
    /// The viewer's statuses of these items, newest first.
    pub async fn watch_statuses(
        &mut self,
        viewer: &Viewer,
        items: &[ItemId],
    ) -> Result<Vec<WatchStatus>> {
        use watch_statuses::{id, item_id, updated_at, user_id};
        run_for_keys!(self, load, items, |chunk| watch_statuses::table
            .filter(item_id.eq_any(chunk).and(user_id.eq(viewer.user.id)))
            .order((updated_at.desc(), id.desc())))
    }
}

impl Tx {
    /// Moves what users attached to an item to the one that has taken its place.
    pub async fn hand_over_user_data(&mut self, from: ItemId, to: ItemId) -> Result<()> {
        let (watched, queued) = (watch_statuses::item_id, play_queue_entries::item_id);
        run!(
            self,
            execute,
            update(watch_statuses::table.filter(watched.eq(from))).set(watched.eq(to))
        )?;
        run!(
            self,
            execute,
            update(play_queue_entries::table.filter(queued.eq(from))).set(queued.eq(to))
        )?;
        Ok(())
    }

    /// The one way to write a watch status.
    pub(crate) async fn save_watch_status(&mut self, status: &WatchStatus) -> Result<()> {
        use crate::schema::watch_statuses::*;
        run!(
            self,
            execute,
            insert_into(table)
                .values(status)
                .on_conflict((user_id, play_queue_entry_id))
                .do_update()
                .set((
                    watched.eq(excluded(watched)),
                    progress_ms.eq(excluded(progress_ms)),
                    updated_at.eq(excluded(updated_at)),
                ))
        )?;
        Ok(())
    }
}
