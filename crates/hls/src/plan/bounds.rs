//! Where the segments of a plan begin and end, for ffmpeg's output and for the remuxer alike.

use std::ops::Range;

use super::Plan;
use crate::cutter::{Cuts, Cutter, cutter};
use crate::grid::KEYFRAME_TOLERANCE;
use crate::time::{MILLISECOND, Micros, STREAM_START, file_start, ticks};
use crate::track::{Media, VideoQuality};

/// Sound is cut this much before a join, as a file's start is known only to the millisecond.
const JOIN_TOLERANCE: Micros = MILLISECOND;

/// Encoded video that has no frame this soon after its start is taken for a seek that landed late.
pub const LONGEST_PAUSE: Micros = 500 * MILLISECOND;

impl Plan<'_> {
    pub fn cutter(&self) -> Box<dyn Cutter> {
        let ticks = |position| ticks(self.offset() + position);
        let end = |segment| self.cut_before(segment + 1).map_or(i64::MAX, ticks);
        let slack = if self.track.encodes_video() { LONGEST_PAUSE } else { self.tolerance() };
        let cuts = Cuts {
            start: self.cut_before(self.segments.start).map(ticks),
            ends: self.segments.clone().map(end).collect(),
            first_frame_by: self.can_retry().then(|| ticks(self.start() + slack)),
            is_audio: self.track.is_audio(),
        };
        cutter(self.track.container, cuts)
    }

    /// The file time that the segments cover, in microseconds. It is open at the file's ends.
    pub fn span(&self) -> Range<i64> {
        let cut = |segment| Some(self.cut_before(segment)?.saturating_add(file_start(self.info())));
        cut(self.segments.start).unwrap_or(i64::MIN)..cut(self.segments.end).unwrap_or(i64::MAX)
    }

    /// The microseconds that turn file time into the timestamps of the stream.
    pub fn shift(&self) -> i64 {
        (STREAM_START + self.offset()).saturating_sub(file_start(self.info()))
    }

    /// The position at which `segment` begins. `None` at an end of the file where all is kept.
    fn cut_before(&self, segment: usize) -> Option<Micros> {
        let is_join = match segment {
            0 => self.part > 0,
            _ if segment >= self.grid.segment_count() => self.is_followed(),
            _ => return Some(self.grid.start(segment) - self.tolerance()),
        };
        // Encoders put sound before a file's start and after its end, which would overlap the
        // neighbouring part. Every picture is kept.
        (is_join && self.track.is_audio()).then(|| self.grid.start(segment) - JOIN_TOLERANCE)
    }

    fn tolerance(&self) -> Micros {
        if self.track.media == Media::Video(VideoQuality::Copy) { KEYFRAME_TOLERANCE } else { 0 }
    }
}
