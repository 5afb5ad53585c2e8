//! The two events of search. Both only append to the change log, which every index follows.

use std::sync::Arc;

use anyhow::Result;
use itertools::Itertools;
use playhouse_model::events::{SearchIndexRequested, SearchReindexRequested};
use playhouse_model::{Global, ItemId};
use playhouse_runtime::Handler;
use playhouse_store::Tx;

use crate::log_watcher::LogSignals;

#[derive(Clone)]
pub(crate) struct LogChanges(pub Arc<LogSignals>);

impl Handler for LogChanges {
    type Event = SearchIndexRequested;
    type Scope = Global;
    type Findings = Vec<ItemId>;

    async fn prepare(&self, _: &Global, events: Vec<Self::Event>) -> Result<Self::Findings> {
        Ok(events.into_iter().flat_map(|event| event.item_ids).unique().collect())
    }

    async fn write(&self, _: &Global, items: Self::Findings, tx: &mut Tx) -> Result<()> {
        tx.log_changes(&items).await?;
        self.0.appending.notify_one();
        Ok(())
    }
}

#[derive(Clone)]
pub(crate) struct LogRebuild(pub Arc<LogSignals>);

impl Handler for LogRebuild {
    type Event = SearchReindexRequested;
    type Scope = Global;
    type Findings = ();

    async fn prepare(&self, _: &Global, _: Vec<Self::Event>) -> Result<()> {
        Ok(())
    }

    async fn write(&self, _: &Global, (): (), tx: &mut Tx) -> Result<()> {
        tx.log_rebuild().await?;
        self.0.appending.notify_one();
        Ok(())
    }
}
