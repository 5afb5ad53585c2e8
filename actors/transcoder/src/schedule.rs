//! Decides which pass serves a request, how far it runs and which pass makes room. No effects.

use std::ops::Range;
use std::time::Instant;

use crate::job::{Job, TrackKey};
use crate::limits::Limits;

/// A pass this many segments short of a request gets there about as soon as a new one would.
const CATCH_UP_SEGMENTS: usize = 2;

/// Bounds the list of keyframes on ffmpeg's command line. The next pass starts in good time.
const SEGMENTS_PER_PASS: usize = 600;

pub type PassId = u64;

/// What the schedule knows of a running pass.
#[derive(Debug, Clone)]
pub struct Progress {
    pub id: PassId,
    pub key: TrackKey,
    pub first: usize,
    pub remaining: Range<usize>,
    pub last_wanted: Instant,
}

impl Progress {
    pub fn starting(id: PassId, job: &Job, segments: Range<usize>) -> Self {
        let first = segments.start;
        let remaining = first..(first + SEGMENTS_PER_PASS).min(segments.end);
        Self { id, key: job.key.clone(), first, remaining, last_wanted: Instant::now() }
    }

    pub fn will_soon_make(&self, key: &TrackKey, segment: usize) -> bool {
        self.key == *key
            && self.remaining.contains(&segment)
            && segment <= self.remaining.start + CATCH_UP_SEGMENTS
    }

    /// The last segment to make for a viewer who is at `segment`. The lead grows as the viewer
    /// stays, so that probing a variant or dragging the position costs little.
    pub fn horizon(&self, job: &Job, segment: usize, limits: &Limits) -> usize {
        let watched = segment.saturating_sub(self.first);
        // Sound is ready first after a seek, and its lead would take the picture's processor time.
        let at_once = usize::from(!self.key.track.is_audio());
        let earned = segment + at_once + 2 * watched;
        earned.min(job.grid.segment_ahead(segment, limits.seconds_ahead))
    }
}

#[derive(Debug, PartialEq, Eq)]
pub enum Room {
    Free,
    AfterStopping(PassId),
    Full,
}

/// Whether a pass for `key` can start. Video encoders and light passes are limited apart. The
/// pass that gives way is the one wanted longest ago, and never one that a request waits for.
pub fn room_for<'a>(
    key: &TrackKey,
    passes: impl Iterator<Item = &'a Progress>,
    is_awaited: impl Fn(&Progress) -> bool,
    limits: &Limits,
) -> Room {
    let encodes_video = key.track.encodes_video();
    let limit = if encodes_video { limits.video_encoders } else { limits.light_passes };
    let rivals: Vec<_> =
        passes.filter(|pass| pass.key.track.encodes_video() == encodes_video).collect();
    if rivals.len() < limit {
        return Room::Free;
    }
    let spare = rivals.into_iter().filter(|pass| !is_awaited(pass));
    spare
        .min_by_key(|pass| pass.last_wanted)
        .map_or(Room::Full, |pass| Room::AfterStopping(pass.id))
}
