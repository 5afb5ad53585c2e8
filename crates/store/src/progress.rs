//! Positions and marks, as they become watch statuses.

use crate::prelude::*;
use crate::{Item, WatchStatus, When};

impl Tx {
    /// Records that `user` has played `item` up to a position, unless they have only opened it.
    pub async fn record_position(
        &mut self,
        user: UserId,
        (item, timeline): (&Item, Timeline),
        play: EntryId,
        position_ms: i64,
        when: When,
    ) -> Result<()> {
        let progress = timeline.progress_at(item.kind, position_ms);
        if progress == Progress::Opened {
            return Ok(());
        }
        let blank = WatchStatus::blank(user, item.id);
        let play_id = if item.kind == ItemKind::Chapter { blank.play_id } else { play };
        let mut watched = progress == Progress::Watched;
        if timeline.duration_ms == 0 {
            let before = self.newest_statuses(user, &[item.id]).await?.remove(&item.id);
            watched = before.is_some_and(|before| before.play_id == play_id && before.watched);
        }
        let status = WatchStatus { play_id, watched, progress_ms: position_ms, ..blank };
        self.save_statuses(vec![status], when).await
    }

    /// Marks an item, and all that is in it, as watched or as not begun.
    pub async fn mark_watched(&mut self, viewer: &Viewer, item: Item, watched: bool) -> Result<()> {
        let wholes = match item.kind {
            ItemKind::Series => self.children(viewer, &[item.id]).await?,
            ItemKind::Show | ItemKind::Season | ItemKind::Podcast => vec![item],
            kind if kind.is_resumed() => vec![item],
            kind => refuse!("A {kind} cannot be marked as watched."),
        };
        for whole in wholes {
            let mut parts = self.children(viewer, &[whole.id]).await?;
            parts.extend(self.grandchildren(viewer, &[whole.id]).await?);
            parts.push(whole);
            parts.retain(|part| part.kind.is_resumed());
            let parts: Vec<_> = parts.iter().map(|part| part.id).collect();
            let marks = self.marks_that_change(viewer.user.id, &parts, watched).await?;
            self.save_statuses(marks, When::Now).await?;
        }
        Ok(())
    }

    /// Leaves out the items that are in that state already, whose plays would else count twice.
    pub(crate) async fn marks_that_change(
        &mut self,
        user: UserId,
        items: &[ItemId],
        watched: bool,
    ) -> Result<Vec<WatchStatus>> {
        let newest = self.newest_statuses(user, items).await?;
        let changing = items.iter().filter(|item| match newest.get(item) {
            Some(status) if watched => !status.watched,
            Some(status) => status.is_begun(),
            None => watched,
        });
        Ok(changing
            .map(|item| WatchStatus { watched, ..WatchStatus::blank(user, *item) })
            .collect())
    }

    /// Moves what users attached to an item to the one that has taken its place. Where both have
    /// an opinion or a row for one play, the one that moves wins.
    pub async fn hand_over_user_data(&mut self, from: ItemId, to: ItemId) -> Result<()> {
        for (table, key) in [("watch_statuses", "user_id, play_id"), ("opinions", "user_id")] {
            let in_the_way = sql!(
                "DELETE FROM " {table} " WHERE item_id = " {to} " AND (" {key} ") IN (SELECT " {key}
                " FROM " {table} " WHERE item_id = " {from} ")"
            );
            run!(self, execute, in_the_way.command())?;
        }
        for table in [
            "watch_statuses",
            "progress_history",
            "opinions",
            "play_queue_entries",
            "playlist_entries",
        ] {
            let moving = sql!("UPDATE " {table} " SET item_id = " {to} " WHERE item_id = " {from});
            run!(self, execute, moving.command())?;
        }
        self.items(&[from, to]).await?.iter().for_each(|item| self.note_change(item));
        Ok(())
    }
}
