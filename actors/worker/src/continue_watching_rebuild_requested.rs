use anyhow::Result;
use playhouse_model::Global;
use playhouse_model::events::ContinueWatchingRebuildRequested;
use playhouse_runtime::Handler;
use playhouse_store::Tx;

/// Heals whatever a race between a heartbeat and a scan may have left behind.
#[derive(Clone)]
pub(crate) struct RebuildContinueWatching;

impl Handler for RebuildContinueWatching {
    type Event = ContinueWatchingRebuildRequested;
    type Scope = Global;
    type Findings = Vec<Self::Event>;

    /// The user's heartbeats wait for the transaction.
    const BATCH: usize = 1;

    async fn prepare(&self, _: &Global, events: Vec<Self::Event>) -> Result<Self::Findings> {
        Ok(events)
    }

    async fn write(&self, _: &Global, events: Self::Findings, tx: &mut Tx) -> Result<()> {
        for event in events {
            tx.rebuild_continue_watching(event.user_id).await?;
        }
        Ok(())
    }
}
