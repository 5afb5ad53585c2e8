//! The actor that tells this node's readers when the change log has grown.

use std::sync::Arc;
use std::time::Duration;

use actix::prelude::*;
use playhouse_store::search::Offset;
use playhouse_store::{Database, Lock, Result, Store};
use tokio::sync::{Notify, watch};
use tokio::time::{sleep, timeout};

/// Lets the changes of a scan gather, so that readers take many at once.
const GATHERING_TIME: Duration = Duration::from_millis(500);
/// For what other nodes append, and after a failure.
const LOOK_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(crate) struct LogSignals {
    /// A transaction of this node has appended, and is about to commit.
    pub appending: Notify,
    pub end: watch::Sender<Option<Offset>>,
}

#[derive(Clone)]
pub(crate) struct LogWatcher {
    pub store: Store,
    pub log: Arc<LogSignals>,
}

impl LogWatcher {
    async fn watch(self) {
        let is_alone = matches!(self.store.database(), Database::Sqlite(_));
        loop {
            let appending = self.log.appending.notified();
            let is_appending = if is_alone {
                appending.await;
                true
            } else {
                timeout(LOOK_INTERVAL, appending).await.is_ok()
            };
            while let Err(error) = self.announce_end(is_appending).await {
                tracing::debug!(%error, "will read the change log again");
                sleep(LOOK_INTERVAL).await;
            }
            sleep(GATHERING_TIME).await;
        }
    }

    async fn announce_end(&self, is_appending: bool) -> Result<()> {
        if is_appending {
            // The lock is free once that transaction has ended.
            let mut tx = self.store.write_in_background().await?;
            tx.lock(Lock::ChangeLog).await?;
            tx.commit().await?;
        }
        let end = self.store.read().await?.end_of_change_log().await?;
        self.log.end.send_if_modified(|known| known.replace(end) != Some(end));
        Ok(())
    }
}

impl Actor for LogWatcher {
    type Context = Context<Self>;

    fn started(&mut self, ctx: &mut Context<Self>) {
        ctx.spawn(self.clone().watch().into_actor(self));
    }
}

impl Supervised for LogWatcher {
    fn restarting(&mut self, _: &mut Context<Self>) {
        self.log.appending.notify_one();
    }
}
