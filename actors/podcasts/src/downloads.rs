//! Decisions to hold an episode or to let it go. The node concerned follows them on its disk.

use playhouse_model::events::PodcastEpisodeDownloadRequested;
use playhouse_model::{DirectoryId, ItemId, Timestamp};
use playhouse_store::podcasts::Download;
use playhouse_store::{Lock, Result, Tx};

use crate::Podcasts;
use crate::retention::{Stock, plan};

impl Podcasts {
    /// The episode then stays until an admin deletes it.
    pub async fn download(&self, tx: &mut Tx, episode: ItemId) -> Result<()> {
        let Some(download) = download_or_blank(tx, episode).await? else { return Ok(()) };
        self.fetch(tx, Download { on_purpose: true, ..download }).await
    }

    /// The episode stays listed, and is not fetched again unless someone asks.
    pub async fn delete_download(&self, tx: &mut Tx, episode: ItemId) -> Result<()> {
        let Some(download) = download_or_blank(tx, episode).await? else { return Ok(()) };
        remove(tx, &download).await?;
        tx.save_download(Download::new(episode, download.podcast_id)).await
    }

    /// Fetches a podcast's newest episodes, and removes those that nobody needs any more.
    pub(crate) async fn restock(&self, tx: &mut Tx, podcast: ItemId, thorough: bool) -> Result<()> {
        let stock = Stock {
            podcast,
            newest: tx.newest_episodes(podcast, self.settings.newest).await?,
            downloads: tx.downloads_of_podcast(podcast).await?,
            in_use: tx.downloads_in_use(podcast).await?,
        };
        let plan = plan(stock, Timestamp::now(), thorough);
        for download in &plan.remove {
            remove(tx, download).await?;
        }
        for download in plan.fetch {
            self.fetch(tx, download).await?;
        }
        Ok(())
    }

    /// What is not complete moves to this node, as the one that began it may be gone for good.
    async fn fetch(&self, tx: &mut Tx, mut download: Download) -> Result<()> {
        notify(tx, download.directory_id, download.episode_id).await?;
        if download.file_id.is_none() && download.directory_id != Some(self.cache.id) {
            download.directory_id = Some(self.cache.id);
            notify(tx, download.directory_id, download.episode_id).await?;
        }
        tx.save_download(Download { error: None, due_at: Timestamp::EPOCH, ..download }).await
    }
}

async fn download_or_blank(tx: &mut Tx, episode: ItemId) -> Result<Option<Download>> {
    tx.lock(Lock::Catalogue).await?;
    let blank = tx.feed_episode(episode).await?.map(|it| Download::new(episode, it.podcast_id));
    Ok(tx.download(episode).await?.or(blank))
}

pub(crate) async fn remove(tx: &mut Tx, download: &Download) -> Result<()> {
    tx.forget_download(download.episode_id).await?;
    tx.remove_files(download.file_id.as_slice()).await?;
    notify(tx, download.directory_id, download.episode_id).await
}

async fn notify(tx: &mut Tx, directory: Option<DirectoryId>, episode_id: ItemId) -> Result<()> {
    let Some(id) = directory else { return Ok(()) };
    if let Some(directory) = tx.directories().await?.iter().find(|known| known.id == id) {
        tx.emit(directory, &PodcastEpisodeDownloadRequested { episode_id });
    }
    Ok(())
}
