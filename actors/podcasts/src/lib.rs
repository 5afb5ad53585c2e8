//! Feeds, and the downloads of their episodes.

mod directory;
mod downloads;
mod filing;
mod formats;
mod handlers;
mod matching;
mod retention;
mod subscriptions;
mod transfer;
mod visit;

use playhouse_fetch::Outside;
use playhouse_model::Directory;
use playhouse_runtime::Handlers;
use playhouse_store::{Store, StoreError};

pub use crate::directory::DirectoryEntry;
pub use crate::formats::opml::write as write_opml;
pub use crate::subscriptions::Import;

#[derive(Clone, Copy)]
pub struct PodcastSettings {
    /// How many of each podcast's newest episodes are downloaded unasked.
    pub newest: u32,
    pub max_episode_bytes: u64,
}

/// Each message is a sentence, and holds no more of an address than its host.
#[derive(Debug, thiserror::Error)]
pub enum PodcastError {
    #[error("{0}")]
    Refused(String),
    #[error("{0}")]
    Unavailable(String),
    #[error(transparent)]
    Store(#[from] StoreError),
}

/// Cheap to clone.
#[derive(Clone)]
pub struct Podcasts {
    store: Store,
    outside: Outside,
    cache: Directory,
    settings: PodcastSettings,
}

impl Podcasts {
    /// `cache` is this node's cache directory.
    pub fn new(
        store: Store,
        outside: Outside,
        cache: Directory,
        settings: PodcastSettings,
    ) -> Self {
        Self { store, outside, cache, settings }
    }

    pub fn register(&self, handlers: &mut Handlers) {
        handlers::register(handlers, self);
    }
}
