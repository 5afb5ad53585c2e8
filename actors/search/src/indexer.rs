//! The actor that decides when the index catches up.

use std::sync::Arc;
use std::time::Duration;

use actix::prelude::*;
use tokio::time::sleep;

use crate::follower::Follower;
use crate::log_watcher::LogSignals;

const FIRST_RETRY: Duration = Duration::from_millis(500);
const LONGEST_RETRY: Duration = Duration::from_secs(15);

#[derive(Clone)]
pub(crate) struct Indexer {
    pub follower: Arc<Follower>,
    pub log: Arc<LogSignals>,
}

impl Indexer {
    async fn keep_current(self) {
        let mut end = self.log.end.subscribe();
        loop {
            let mut retry = FIRST_RETRY;
            while let Err(error) = self.follower.catch_up().await {
                if retry == FIRST_RETRY {
                    tracing::warn!("the search index is falling behind: {error:#}");
                }
                sleep(retry).await;
                retry = LONGEST_RETRY.min(retry * 2);
            }
            tokio::select! {
                _ = end.changed() => {}
                () = self.follower.doubted.notified() => {}
            }
        }
    }
}

impl Actor for Indexer {
    type Context = Context<Self>;

    fn started(&mut self, ctx: &mut Context<Self>) {
        ctx.spawn(self.clone().keep_current().into_actor(self));
    }
}

impl Supervised for Indexer {}
