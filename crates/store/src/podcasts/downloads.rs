//! Which episodes are held, where, and why.

use std::time::Duration;

use super::schema::podcast_downloads;
use super::wait_after;
use crate::prelude::*;
use crate::watch::{IS_BEGUN, newest};

/// A position is only saved after the first minute, so being in a player counts as started too.
const PLAYING_FOR: Duration = Duration::from_hours(24);

#[derive(Debug, Clone, PartialEq, Queryable, Selectable, Insertable)]
#[diesel(table_name = podcast_downloads, treat_none_as_default_value = false)]
pub struct Download {
    pub episode_id: ItemId,
    pub podcast_id: ItemId,
    /// `None` once an admin has deleted it, so that it is not fetched again unasked.
    pub directory_id: Option<DirectoryId>,
    /// Set once all of it is on disk.
    pub file_id: Option<FileId>,
    /// Someone has asked for it.
    pub on_purpose: bool,
    pub error: Option<String>,
    pub failures: i32,
    pub due_at: Timestamp,
}

impl Download {
    /// One that is held nowhere.
    pub fn new(episode_id: ItemId, podcast_id: ItemId) -> Self {
        Self {
            episode_id,
            podcast_id,
            directory_id: None,
            file_id: None,
            on_purpose: false,
            error: None,
            failures: 0,
            due_at: Timestamp::EPOCH,
        }
    }

    pub fn fail(&mut self, sentence: &str) {
        // Programs quote broken files in their errors, and PostgreSQL refuses NUL in text.
        (self.error, self.failures) = (Some(sentence.replace('\0', "")), self.failures + 1);
        (self.file_id, self.due_at) = (None, Timestamp::now() + wait_after(self.failures));
    }
}

impl Conn {
    pub async fn download(&mut self, episode: ItemId) -> Result<Option<Download>> {
        Ok(run!(self, get_result, podcast_downloads::table.find(episode)).optional()?)
    }

    pub async fn download_in_file(&mut self, file: FileId) -> Result<Option<Download>> {
        let in_file = podcast_downloads::table.filter(podcast_downloads::file_id.eq(file));
        Ok(run!(self, get_result, in_file).optional()?)
    }

    pub async fn downloads_of_podcast(&mut self, podcast: ItemId) -> Result<Vec<Download>> {
        let own = podcast_downloads::podcast_id.eq(podcast);
        Ok(run!(self, load, podcast_downloads::table.filter(own))?)
    }

    pub async fn downloads(
        &mut self,
        viewer: &Viewer,
        episodes: &[ItemId],
    ) -> Result<Vec<Download>> {
        run_for_keys!(self, load, episodes, |chunk| podcast_downloads::table
            .inner_join(items::table)
            .filter(items::id.eq_any(chunk).and(viewer.permitted()))
            .select(podcast_downloads::all_columns))
    }

    /// The downloads of a podcast that someone is in the middle of, or has put in a playlist.
    pub async fn downloads_in_use(&mut self, podcast: ItemId) -> Result<Vec<ItemId>> {
        let in_use = sql!(
            "SELECT items.id FROM podcast_downloads JOIN items ON items.id = episode_id \
            WHERE podcast_id = " {podcast} " AND (\
            EXISTS (SELECT 1 FROM playlist_entries WHERE item_id = items.id) \
            OR EXISTS (SELECT 1 FROM watch_statuses AS status WHERE status.item_id = items.id \
                AND NOT status.watched AND " {IS_BEGUN}
                " AND status.id = " {newest("id", "items", sql!("status.user_id"))} ") \
            OR EXISTS (SELECT 1 FROM play_queue_entries AS entry JOIN play_queues AS queue \
                ON queue.id = entry.list_id AND queue.current_entry_id = entry.id \
                WHERE entry.item_id = items.id \
                AND queue.updated_at > " {Timestamp::now() - PLAYING_FOR} "))"
        );
        Ok(run!(self, load, in_use.typed::<SqlUuid>())?)
    }
}

impl Tx {
    pub async fn save_download(&mut self, download: Download) -> Result<()> {
        use podcast_downloads::table;
        self.forget_download(download.episode_id).await?;
        Ok(insert_rows!(self, vec![download], |rows| insert_into(table).values(rows))?)
    }

    pub async fn forget_download(&mut self, episode: ItemId) -> Result<()> {
        run!(self, execute, delete(podcast_downloads::table.find(episode)))?;
        Ok(())
    }
}
