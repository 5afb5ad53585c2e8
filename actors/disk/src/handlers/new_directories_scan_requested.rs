use anyhow::Result;
use itertools::Itertools;
use playhouse_model::events::{FileScanRequested, NewDirectoriesScanRequested};
use playhouse_model::{Directory, FileState};
use playhouse_runtime::Handler;
use playhouse_store::{Lock, Tx};

use super::update_images_requested::request_sweep_if_due;
use crate::Disk;
use crate::walk::{Changes, compare, walk};

/// Finds the files of a directory that are new, changed or gone.
#[derive(Clone)]
pub(crate) struct ScanDirectory(pub Disk);

impl Handler for ScanDirectory {
    type Event = NewDirectoriesScanRequested;
    type Scope = Directory;
    type Findings = Changes;

    /// One walk answers all the requests that were waiting.
    async fn prepare(&self, directory: &Directory, _: Vec<Self::Event>) -> Result<Changes> {
        let Some(kind) = directory.library_kind() else { return Ok(Changes::default()) };
        let mut conn = self.0.setup.store.read().await?;
        let known = conn.known_files(directory.id).await?;
        let neighbours =
            conn.directories().await?.into_iter().filter(|other| other.node == directory.node);
        drop(conn);
        // A library inside another one may be for other eyes.
        let mut foreign = neighbours.map(|other| other.path).collect_vec();
        foreign.push(self.0.setup.data_folder.clone());
        let root = directory.path.clone();
        self.0.readers.run(move || compare(kind, &known, walk(&root, &foreign))).await
    }

    async fn write(&self, directory: &Directory, changes: Changes, tx: &mut Tx) -> Result<()> {
        tx.lock(Lock::Catalogue).await?;
        tx.set_missing(&changes.vanished, true).await?;
        tx.set_missing(&changes.returned, false).await?;

        let (paths, reasons): (Vec<_>, Vec<_>) = changes.unreadable.into_iter().unzip();
        let mut unreadable = tx.find_or_make_files(directory.id, paths).await?;
        for (file, reason) in unreadable.iter_mut().zip(reasons) {
            file.set_problem(FileState::Unreadable, reason);
        }
        tx.save_files(unreadable).await?;

        for (path, stamp) in changes.to_read {
            tx.emit(directory, &FileScanRequested { path, stamp });
        }
        request_sweep_if_due(tx, directory, self.0.setup.stills).await
    }
}
