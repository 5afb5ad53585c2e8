//! One track of one file, with all that is needed to make its segments.

use std::sync::Arc;

use playhouse_hls::{Grid, Track};
use playhouse_model::FileId;

use crate::request::Source;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct FileKey {
    id: FileId,
    version: String,
}

impl FileKey {
    pub fn of(source: &Source) -> Self {
        Self { id: source.id, version: source.version.clone() }
    }
}

/// Viewers whose requests have the same key share passes and segments.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct TrackKey {
    pub file: FileKey,
    pub track: Track,
}

#[derive(Debug, Clone)]
pub struct Job {
    pub key: TrackKey,
    pub source: Arc<Source>,
    pub grid: Arc<Grid>,
}
