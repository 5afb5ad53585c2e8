use anyhow::Result;
use playhouse_model::Directory;
use playhouse_model::events::AudioFileFound;
use playhouse_runtime::Handler;
use playhouse_store::Tx;

use crate::{Disk, filing, readers};

/// Reads the tags of an audio file, and files it as a track or as chapters of a book.
#[derive(Clone)]
pub(crate) struct ReadAudio(pub Disk);

impl Handler for ReadAudio {
    type Event = AudioFileFound;
    type Scope = Directory;
    type Findings = filing::Batch;

    const BATCH: usize = 512;

    async fn prepare(
        &self,
        directory: &Directory,
        events: Vec<Self::Event>,
    ) -> Result<Self::Findings> {
        let files = events.into_iter().map(|event| (event.file_id, event.path));
        filing::read(&self.0, directory, files, readers::audio).await
    }

    async fn write(&self, directory: &Directory, batch: Self::Findings, tx: &mut Tx) -> Result<()> {
        filing::write(tx, directory, batch).await
    }
}
