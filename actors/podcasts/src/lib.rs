//! Feeds, and the downloads of their episodes.

use playhouse_fetch::Outside;
use playhouse_model::Directory;
use playhouse_runtime::Handlers;
use playhouse_store::Store;

#[derive(Clone, Copy)]
pub struct PodcastSettings {
    /// How many of each podcast's newest episodes are downloaded unasked.
    pub newest: u32,
    pub max_episode_bytes: u64,
}

/// Cheap to clone.
#[derive(Clone)]
pub struct Podcasts;

impl Podcasts {
    /// `cache` is this node's cache directory.
    pub fn new(_: Store, _: Outside, _cache: Directory, _: PodcastSettings) -> Self {
        Self
    }

    pub fn register(&self, _: &mut Handlers) {}
}
