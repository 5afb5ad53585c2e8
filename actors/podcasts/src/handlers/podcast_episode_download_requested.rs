use anyhow::Result;
use futures_util::future::join_all;
use itertools::Itertools;
use playhouse_model::events::{AudioFileFound, PodcastEpisodeDownloadRequested};
use playhouse_model::{Directory, ItemId, RelativePath, Stamp, Timestamp};
use playhouse_runtime::Handler;
use playhouse_store::podcasts::Download;
use playhouse_store::{File, Lock, Tx};

use crate::Podcasts;
use crate::transfer::{Progress, Transfer, remove_folder};

/// Makes a cache directory hold an episode, or no longer hold it, as the database says.
#[derive(Clone)]
pub(crate) struct DownloadEpisode(pub Podcasts);

pub(crate) enum Outcome {
    Complete(RelativePath, Stamp),
    Unfinished,
    Failed(String),
}

fn belongs_in(download: &Download, directory: &Directory) -> bool {
    download.directory_id == Some(directory.id)
}

impl DownloadEpisode {
    /// `None` if there is nothing to record.
    async fn work_on(&self, directory: &Directory, id: ItemId) -> Result<Option<Outcome>> {
        let relative = format!("podcasts/{id}");
        let folder = directory.path.join(&relative);
        let mut conn = self.0.store.read().await?;
        let download = conn.download(id).await?.filter(|download| belongs_in(download, directory));
        let (Some(download), Some(episode)) = (download, conn.feed_episode(id).await?) else {
            drop(conn);
            remove_folder(&folder).await?;
            return Ok(None);
        };
        let file = conn.files(download.file_id.as_slice()).await?.pop();
        drop(conn);
        let is_held = file.is_some_and(|file| file.path.below(&directory.path).exists());
        if is_held || download.due_at > Timestamp::now() {
            return Ok(None);
        }
        let (outside, max_bytes) = (&self.0.outside, self.0.settings.max_episode_bytes);
        let transfer = Transfer { outside, url: episode.url.parse()?, folder, max_bytes };
        Ok(Some(match transfer.take_turn().await {
            Ok(Progress::Complete(name)) => {
                let path = RelativePath::new(format!("{relative}/{name}"));
                let stamp = Stamp::of(&path.below(&directory.path))?;
                Outcome::Complete(path, stamp)
            }
            Ok(Progress::Unfinished) => Outcome::Unfinished,
            Err(error) => Outcome::Failed(error.to_string()),
        }))
    }
}

impl Handler for DownloadEpisode {
    type Event = PodcastEpisodeDownloadRequested;
    type Scope = Directory;
    type Findings = Vec<(ItemId, Outcome)>;

    const BATCH: usize = 3;

    fn serves(&self, directory: &Directory) -> bool {
        directory.library.is_none()
    }

    async fn prepare(
        &self,
        directory: &Directory,
        events: Vec<Self::Event>,
    ) -> Result<Self::Findings> {
        let episodes = events.into_iter().map(|event| event.episode_id).unique().collect_vec();
        let outcomes = join_all(episodes.iter().map(|id| self.work_on(directory, *id))).await;
        let outcomes: Vec<_> = outcomes.into_iter().try_collect()?;
        Ok(episodes.into_iter().zip(outcomes).filter_map(|(id, it)| Some((id, it?))).collect())
    }

    async fn write(
        &self,
        directory: &Directory,
        outcomes: Self::Findings,
        tx: &mut Tx,
    ) -> Result<()> {
        tx.lock(Lock::Catalogue).await?;
        for (episode_id, outcome) in outcomes {
            // Whoever has withdrawn it meanwhile has also sent the event that removes it.
            let download = tx.download(episode_id).await?.filter(|it| belongs_in(it, directory));
            let Some(mut download) = download else { continue };
            tx.remove_files(download.file_id.take().as_slice()).await?;
            match outcome {
                Outcome::Complete(path, stamp) => {
                    let mut file = File::found(directory.id, path.clone());
                    file.set_stamp(stamp);
                    download.file_id = Some(file.id);
                    tx.emit(directory, &AudioFileFound { file_id: file.id, path });
                    tx.save_files(vec![file]).await?;
                }
                Outcome::Unfinished => {
                    tx.emit(directory, &PodcastEpisodeDownloadRequested { episode_id })
                }
                Outcome::Failed(sentence) => {
                    tracing::warn!(episode = %episode_id, "a download has failed: {sentence}");
                    download.fail(&sentence);
                }
            }
            tx.save_download(download).await?;
        }
        Ok(())
    }
}
