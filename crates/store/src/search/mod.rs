//! The change log, and what search indexes read from the catalogue.

mod log;
mod sources;

pub use log::*;
pub use sources::*;

use crate::prelude::*;
use crate::{Database, Lock, Store};

/// The right to write to an index that nodes share. It lapses unless it is renewed each minute.
#[derive(Default)]
pub struct IndexLease(Option<Tx>);

impl Store {
    pub async fn lease_index(&self) -> Result<IndexLease> {
        if matches!(self.database(), Database::Sqlite(_)) {
            return Ok(IndexLease(None));
        }
        let mut tx = self.write().await?;
        tx.lock(Lock::SearchIndex).await?;
        Ok(IndexLease(Some(tx)))
    }
}

impl IndexLease {
    /// Fails if it has lapsed.
    pub async fn renew(&mut self) -> Result<()> {
        match &mut self.0 {
            Some(tx) => tx.lock(Lock::SearchIndex).await,
            None => Ok(()),
        }
    }

    pub async fn end(self) -> Result<()> {
        match self.0 {
            Some(tx) => tx.commit().await,
            None => Ok(()),
        }
    }
}

impl Sight {
    /// For an index, which applies the access rule inside its own query.
    pub fn searchable_libraries(&self) -> &[LibraryId] {
        self.libraries()
    }
}
