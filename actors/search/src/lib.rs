//! The search index, and the change log that it follows.

mod document;
mod embedded;
mod follower;
mod handlers;
mod index;
mod indexer;
mod library_changes;
mod log_watcher;
mod ranking;
mod typesense;
mod words;

use std::path::PathBuf;
use std::sync::Arc;

use futures_util::Stream;
use playhouse_model::ItemId;
use playhouse_runtime::{Handlers, Runtime};
use playhouse_store::{Sight, Store};
use url::Url;

use self::embedded::Embedded;
use self::follower::Follower;
use self::handlers::{LogChanges, LogRebuild};
use self::index::Index;
use self::indexer::Indexer;
pub use self::library_changes::LibraryChange;
use self::log_watcher::{LogSignals, LogWatcher};
use self::typesense::Typesense;
use self::words::Phrase;

const SUPERVISOR: &str = "search";
/// An index ranks roughly, so the best few are picked from at least this many.
const FEWEST_CANDIDATES: usize = 30;

#[derive(Clone)]
pub struct TypesenseSettings {
    pub url: Url,
    pub key: String,
}

/// The index cannot answer now. The cause is logged.
#[derive(Debug)]
pub struct Unavailable;

/// Cheap to clone.
#[derive(Clone)]
pub struct Search {
    follower: Arc<Follower>,
    log: Arc<LogSignals>,
}

impl Search {
    /// The embedded index lives in `folder`, unless Typesense is configured.
    pub fn new(store: Store, folder: PathBuf, typesense: Option<TypesenseSettings>) -> Self {
        let index: Box<dyn Index> = match typesense {
            Some(settings) => Box::new(Typesense::new(settings)),
            None => Box::new(Embedded::new(folder)),
        };
        Self { follower: Arc::new(Follower::new(store, index)), log: Arc::default() }
    }

    pub fn register(&self, handlers: &mut Handlers) {
        handlers.add(LogChanges(self.log.clone()));
        handlers.add(LogRebuild(self.log.clone()));
    }

    /// Starts the actors that keep the index current.
    pub fn start(&self, runtime: &Runtime) {
        let watcher = LogWatcher { store: self.follower.store.clone(), log: self.log.clone() };
        runtime.supervise(SUPERVISOR, "ChangeLogWatcher", || watcher);
        let indexer = Indexer { follower: self.follower.clone(), log: self.log.clone() };
        runtime.supervise(SUPERVISOR, "SearchIndexer", || indexer);
    }

    /// Waits until the index holds all that is in the change log, on disk. An index on another
    /// server may be down: it catches up the next time that a node runs.
    pub async fn until_current(&self) -> anyhow::Result<()> {
        match self.follower.catch_up().await {
            Err(error) if self.follower.index.is_shared() => {
                tracing::warn!("the search index will catch up later: {error:#}");
                Ok(())
            }
            outcome => outcome.map_err(|error| error.context("The search index cannot be written")),
        }
    }

    /// The best matches for what a user has typed, best first.
    pub async fn find(
        &self,
        sight: &Sight,
        typed: &str,
        size: usize,
    ) -> Result<Vec<ItemId>, Unavailable> {
        let (query, libraries) = (Phrase::of(typed), sight.libraries());
        if query.is_empty() || libraries.is_empty() {
            return Ok(Vec::new());
        }
        match self.follower.index.find(&query, libraries, size.max(FEWEST_CANDIDATES)).await {
            Ok(candidates) => Ok(ranking::best(&query, candidates, size)),
            Err(error) => {
                tracing::warn!("a search failed: {error:#}");
                self.follower.doubted.notify_one();
                Err(Unavailable)
            }
        }
    }

    /// What changes from now on in the libraries of `sight`.
    pub async fn library_changes(
        &self,
        sight: Sight,
    ) -> playhouse_store::Result<impl Stream<Item = LibraryChange> + use<>> {
        library_changes::follow(self.follower.store.clone(), self.log.end.subscribe(), sight).await
    }
}
