use anyhow::Result;
use playhouse_model::Directory;
use playhouse_model::events::MediaFileFound;
use playhouse_runtime::Handler;
use playhouse_store::Tx;

use crate::{Disk, extractions, filing, readers};

/// Probes a video, and files it as a film, episodes or an extra.
#[derive(Clone)]
pub(crate) struct ReadVideo(pub Disk);

impl Handler for ReadVideo {
    type Event = MediaFileFound;
    type Scope = Directory;
    type Findings = filing::Batch;

    const PREPARES_AHEAD: bool = true;

    async fn prepare(
        &self,
        directory: &Directory,
        events: Vec<Self::Event>,
    ) -> Result<Self::Findings> {
        let files = events.into_iter().map(|event| (event.file_id, event.path));
        filing::read(&self.0, directory, files, |setup, found| {
            readers::video::read(&setup.ffmpeg, found)
        })
        .await
    }

    async fn write(&self, directory: &Directory, batch: Self::Findings, tx: &mut Tx) -> Result<()> {
        tx.request_previews(directory, false).await?;
        let read = batch.outcomes.iter().filter(|(_, outcome)| outcome.is_ok());
        let read: Vec<_> = read.map(|(id, _)| *id).collect();
        filing::write(tx, directory, batch).await?;
        extractions::request(tx, directory, &read).await
    }
}
