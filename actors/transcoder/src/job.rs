//! One track of one part of a stream, with all that is needed to make its segments.

use std::ops::Range;
use std::sync::Arc;

use playhouse_hls::{Encoder, Grid, Parts, Plan, RunUp, Track};
use playhouse_media::tone_mapping_filter;
use playhouse_model::FileId;

use crate::request::Source;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct FileKey {
    pub id: FileId,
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

impl Job {
    pub fn plan(&self, segments: Range<usize>, run_up: RunUp, encoder: Encoder) -> Plan<'_> {
        let Self { key: TrackKey { part, track, .. }, parts, source, grid } = self;
        let picture = source.info.video().and_then(|video| video.picture);
        let tone_mapping = picture.and_then(|picture| tone_mapping_filter(picture.range));
        Plan { parts, part: *part, track: *track, grid, segments, run_up, encoder, tone_mapping }
    }
}
