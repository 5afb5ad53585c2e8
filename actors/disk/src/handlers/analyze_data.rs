use anyhow::Result;
use itertools::Itertools;
use playhouse_model::Directory;
use playhouse_model::events::{AnalyzeData, NewDirectoriesScanRequested, Subject};
use playhouse_runtime::Handler;
use playhouse_store::{Lock, Tx};

use crate::routing::read_again;

/// Has files read again although they have not changed. Nothing is cleared first: each file's
/// findings are replaced only when it has been read well.
#[derive(Clone)]
pub(crate) struct Reread;

impl Handler for Reread {
    type Event = AnalyzeData;
    type Scope = Directory;
    type Findings = Vec<Subject>;

    const BATCH: usize = 16;

    async fn prepare(&self, _: &Directory, events: Vec<AnalyzeData>) -> Result<Vec<Subject>> {
        Ok(events.into_iter().map(|event| event.subject).unique().collect())
    }

    async fn write(
        &self,
        directory: &Directory,
        subjects: Vec<Subject>,
        tx: &mut Tx,
    ) -> Result<()> {
        tx.lock(Lock::Catalogue).await?;
        for subject in subjects {
            match subject {
                Subject::Library(_) => {
                    tx.mark_directory_unread(directory.id).await?;
                    tx.emit(directory, &NewDirectoriesScanRequested::default());
                }
                Subject::Item(item) => {
                    let files = [tx.files_below(item).await?, tx.sidecars_of(item).await?].concat();
                    read_again(tx, directory, files).await?;
                }
            }
        }
        Ok(())
    }
}
