//! One track of one part of a stream, with all that is needed to make its segments.

use std::sync::Arc;

use playhouse_hls::{Grid, Parts, Track};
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
    /// Every part, since the others decide the timestamps and the size of this one.
    pub files: Arc<[FileKey]>,
    pub part: usize,
    pub track: Track,
}

#[derive(Debug, Clone)]
pub struct Job {
    pub key: TrackKey,
    pub parts: Arc<Parts>,
    /// The file of this part.
    pub source: Arc<Source>,
    /// Segments count from the start of the part, here and everywhere behind the actor.
    pub grid: Arc<Grid>,
}
