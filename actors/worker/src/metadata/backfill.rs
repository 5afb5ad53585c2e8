use anyhow::Result;
use playhouse_model::events::MetadataBackfillRequested;
use playhouse_model::{Global, ItemId, ItemKind};
use playhouse_runtime::Handler;
use playhouse_store::Tx;

use super::Worker;

const CHUNK: usize = 1000;

/// Has a chunk of the items that lack an answer looked up, and asks for the next chunk.
#[derive(Clone)]
pub(crate) struct Backfill(pub Worker);

impl Handler for Backfill {
    type Event = MetadataBackfillRequested;
    type Scope = Global;
    type Findings = Vec<(ItemId, ItemKind)>;

    /// Sweeps that meet in a batch go on as one, from the earliest of their cursors.
    async fn prepare(&self, _: &Global, events: Vec<Self::Event>) -> Result<Self::Findings> {
        if self.0.outside.is_offline() {
            return Ok(Vec::new());
        }
        let setup = self.0.current().await?.setup();
        let after = events.iter().map(|event| event.after).min().flatten();
        Ok(self.0.store.read().await?.items_without_answer(setup, after, CHUNK as i64).await?)
    }

    async fn write(&self, _: &Global, items: Self::Findings, tx: &mut Tx) -> Result<()> {
        if let Some(&(last, _)) = items.get(CHUNK - 1) {
            tx.emit(&Global, &MetadataBackfillRequested { after: Some(last) });
        }
        items.into_iter().for_each(|(item, kind)| tx.look_up(item, kind));
        Ok(())
    }
}
