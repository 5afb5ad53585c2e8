use anyhow::Result;
use playhouse_model::Directory;
use playhouse_model::events::ComicFileFound;
use playhouse_runtime::Handler;
use playhouse_store::Tx;

use crate::{Disk, filing, readers};

/// Reads a comic or a PDF, and files it as a book.
#[derive(Clone)]
pub(crate) struct ReadComic(pub Disk);

impl Handler for ReadComic {
    type Event = ComicFileFound;
    type Scope = Directory;
    type Findings = filing::Batch;

    /// A PDF or a RAR archive can take seconds.
    const BATCH: usize = 64;

    async fn prepare(
        &self,
        directory: &Directory,
        events: Vec<Self::Event>,
    ) -> Result<Self::Findings> {
        let files = events.into_iter().map(|event| (event.file_id, event.path));
        filing::read(&self.0, directory, files, |setup, found| {
            readers::publication(&setup.books, found)
        })
        .await
    }

    async fn write(&self, directory: &Directory, batch: Self::Findings, tx: &mut Tx) -> Result<()> {
        filing::write(tx, directory, batch).await
    }
}
