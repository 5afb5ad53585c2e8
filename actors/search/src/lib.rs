//! The search index, and the change log that it follows.

use std::path::PathBuf;

use playhouse_runtime::{Handlers, Runtime};
use playhouse_store::Store;
use url::Url;

#[derive(Clone)]
pub struct TypesenseSettings {
    pub url: Url,
    pub key: String,
}

/// Cheap to clone.
#[derive(Clone)]
pub struct Search;

impl Search {
    /// The embedded index lives in `folder`, unless Typesense is configured.
    pub fn new(_: Store, _folder: PathBuf, _: Option<TypesenseSettings>) -> Self {
        Self
    }

    pub fn register(&self, _: &mut Handlers) {}

    /// Starts the actor that keeps the index current.
    pub fn start(&self, _: &Runtime) {}

    /// Waits until the index holds all that is in the change log, on disk.
    pub async fn until_current(&self) -> anyhow::Result<()> {
        Ok(())
    }
}
