//! The actor that tells this node's readers when the change log has grown.

use std::sync::Arc;
use std::time::{Duration, Instant};

use actix::prelude::*;
use playhouse_store::search::Offset;
use playhouse_store::{Database, Lock, Result, Store};
use tokio::sync::{Notify, watch};
use tokio::time::{sleep, timeout};

/// Lets the changes of a scan gather, so that readers take many at once.
const GATHERING_TIME: Duration = Duration::from_millis(500);
const LONGEST_GATHERING: Duration = Duration::from_secs(4);
/// More changes than this from one look to the next are a scan.
const FEW_CHANGES: i64 = 200;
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
        let mut calm_at = Instant::now();
        loop {
            let (before, waiting_since) = (self.position(), Instant::now());
            let appending = self.log.appending.notified();
            let is_appending = if is_alone {
                appending.await;
                true
            } else {
                timeout(LOOK_INTERVAL, appending).await.is_ok()
            };
            let waited = waiting_since.elapsed();
            while let Err(error) = self.announce_end(is_appending).await {
                tracing::debug!(%error, "will read the change log again");
                sleep(LOOK_INTERVAL).await;
            }
            if is_calm(waited, self.position() - before) {
                calm_at = Instant::now();
            }
            sleep(gathering_time(calm_at.elapsed())).await;
        }
    }

    fn position(&self) -> i64 {
        self.log.end.borrow().map_or(0, |end| end.position)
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

/// During a scan, each look finds many changes without waiting for them.
fn is_calm(waited: Duration, changes: i64) -> bool {
    waited > GATHERING_TIME || changes <= FEW_CHANGES
}

/// Each commit of an index costs more as it grows, so a long scan gets fewer.
fn gathering_time(since_calm: Duration) -> Duration {
    (since_calm / 4).clamp(GATHERING_TIME, LONGEST_GATHERING)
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
