use anyhow::Result;
use futures_util::future::try_join_all;
use itertools::Itertools;
use playhouse_model::events::PodcastRefreshRequested;
use playhouse_model::{Global, ItemId};
use playhouse_runtime::Handler;
use playhouse_store::{Lock, Tx};

use crate::Podcasts;
use crate::visit::{Cover, Failure, Visit};

/// Reads feeds again. One that fails keeps its error and waits by itself, so it holds up no other.
#[derive(Clone)]
pub(crate) struct RefreshFeed(pub Podcasts);

pub(crate) struct Refresh {
    podcast: ItemId,
    thorough: bool,
    outcome: Result<(Visit, Cover), Failure>,
}

impl RefreshFeed {
    async fn read(&self, podcast: ItemId, thorough: bool) -> Result<Option<Refresh>> {
        let feed = self.0.store.read().await?.feed(podcast).await?;
        let Some(feed) = feed.filter(|feed| feed.active) else { return Ok(None) };
        let outcome = match self.0.visit(&feed).await {
            Ok(visit) => {
                let cover = self.0.cover(&feed, &visit).await;
                Ok((visit, cover))
            }
            Err(failure) => Err(failure),
        };
        Ok(Some(Refresh { podcast, thorough, outcome }))
    }
}

impl Handler for RefreshFeed {
    type Event = PodcastRefreshRequested;
    type Scope = Global;
    type Findings = Vec<Refresh>;

    const BATCH: usize = 6;

    async fn prepare(&self, _: &Global, events: Vec<Self::Event>) -> Result<Vec<Refresh>> {
        if self.0.outside.is_offline() {
            return Ok(Vec::new());
        }
        let asked = events.into_iter().map(|event| (event.podcast_id, event.thorough));
        let asked = asked.into_grouping_map().max();
        let readings = asked.into_iter().map(|(podcast, thorough)| self.read(podcast, thorough));
        Ok(try_join_all(readings).await?.into_iter().flatten().collect())
    }

    async fn write(&self, _: &Global, refreshes: Vec<Refresh>, tx: &mut Tx) -> Result<()> {
        tx.lock(Lock::Catalogue).await?;
        for Refresh { podcast, thorough, outcome } in refreshes {
            let Some(mut feed) = tx.feed(podcast).await?.filter(|feed| feed.active) else {
                continue;
            };
            match outcome {
                Ok((visit, cover)) => self.0.file(tx, feed, visit, cover).await?,
                Err(Failure { sentence, is_final }) => {
                    tracing::warn!(%podcast, "a feed cannot be read: {sentence}");
                    feed.fail(sentence);
                    feed.active = !is_final;
                    tx.save_feed(feed).await?;
                }
            }
            self.0.restock(tx, podcast, thorough).await?;
        }
        Ok(())
    }
}
