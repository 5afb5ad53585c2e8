//! Keeps a season to one worker in the cluster, for as long as that worker lives.

use std::time::Duration;

use anyhow::Result;
use playhouse_model::{ItemId, LeaseId};
use playhouse_store::{Store, Tx};

/// How long a killed worker holds up its season.
const TERM: Duration = Duration::from_secs(20);
const RENEWAL: Duration = Duration::from_secs(5);

pub(crate) struct Lease {
    season: ItemId,
    id: LeaseId,
}

impl Lease {
    /// Does `work` under a new lease, which is still held if it ends well. `None` if another
    /// worker has the season.
    pub async fn hold<T>(
        store: &Store,
        season: ItemId,
        work: impl Future<Output = Result<T>>,
    ) -> Result<Option<(Self, T)>> {
        let lease = Self { season, id: LeaseId::generate() };
        if !lease.extend(store).await? {
            return Ok(None);
        }
        let outcome = tokio::select! {
            outcome = work => outcome,
            lost = lease.keep(store) => return lost.map(|()| None),
        };
        if outcome.is_err() {
            let mut tx = store.write().await?;
            lease.release(&mut tx).await?;
            tx.commit().await?;
        }
        Ok(Some((lease, outcome?)))
    }

    /// False if it has been lost.
    pub async fn release(&self, tx: &mut Tx) -> Result<bool> {
        Ok(tx.release_season(self.season, self.id).await?)
    }

    /// Ends only when the lease is lost.
    async fn keep(&self, store: &Store) -> Result<()> {
        loop {
            tokio::time::sleep(RENEWAL).await;
            if !self.extend(store).await? {
                return Ok(());
            }
        }
    }

    async fn extend(&self, store: &Store) -> Result<bool> {
        let mut tx = store.write().await?;
        let is_held = tx.lease_season(self.season, self.id, TERM).await?;
        tx.commit().await?;
        Ok(is_held)
    }
}
