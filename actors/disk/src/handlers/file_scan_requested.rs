use std::collections::BTreeMap;

use anyhow::Result;
use playhouse_model::events::FileScanRequested;
use playhouse_model::{Directory, RelativePath, Stamp};
use playhouse_runtime::Handler;
use playhouse_store::{Lock, Tx};

use crate::routing::send_to_reader;

/// Records a new or changed file, and passes it to the handler for its kind.
#[derive(Clone)]
pub(crate) struct RouteFile;

impl Handler for RouteFile {
    type Event = FileScanRequested;
    type Scope = Directory;
    type Findings = BTreeMap<RelativePath, Stamp>;

    const BATCH: usize = 512;

    async fn prepare(&self, _: &Directory, events: Vec<Self::Event>) -> Result<Self::Findings> {
        Ok(events.into_iter().map(|event| (event.path, event.stamp)).collect())
    }

    async fn write(&self, directory: &Directory, found: Self::Findings, tx: &mut Tx) -> Result<()> {
        tx.lock(Lock::Catalogue).await?;
        let (paths, stamps): (Vec<_>, Vec<_>) = found.into_iter().unzip();
        let mut changed = Vec::new();
        for (mut file, stamp) in
            tx.find_or_make_files(directory.id, paths).await?.into_iter().zip(stamps)
        {
            if !file.state.is_settled() || file.stamp() != stamp {
                file.set_stamp(stamp);
                send_to_reader(tx, directory, &mut file);
                changed.push(file);
            }
        }
        Ok(tx.save_files(changed).await?)
    }
}
