//! Video in Matroska, which says when frames are shown but not when they are decoded.
//!
//! The n-th frame of a segment is decoded a fixed delay before the n-th is shown. So a segment
//! starts decoding that delay before its earliest frame, which the segment before it can find by
//! looking a few frames ahead.

use std::ops::Range;

use mkv_element::prelude::TrackEntry;
use playhouse_media::source::Source;
use playhouse_model::Stream;

use super::blocks::{Block, Blocks, frame_size};
use super::layout::Cue;
use super::{StoredTrack, picture};
use crate::error::{Result, broken, unsupported};
use crate::fragment::{Fragment, Sample, check_sample_count};
use crate::time::{NANOSECONDS, rescale};
use crate::{Samples, Track};

const TIMESCALE: u32 = 90_000;
/// How many frames are looked at to learn the delay.
const OPENING_FRAMES: usize = 32;
/// How many more must be read to know the order in which those are shown.
const MAX_REORDERED_FRAMES: usize = 16;
/// The least leaves ticks for [`assign_decoding_times`] to squeeze frames into.
const DELAYS: Range<i64> = TIMESCALE as i64 / 1000..TIMESCALE as i64 / 2;
/// For a last frame with nothing to go by.
const USUAL_FRAME_DURATION: i64 = TIMESCALE as i64 / 25;

struct Video {
    track: StoredTrack,
    /// In whole ticks of the file, as keyframe times have it.
    codec_delay: i64,
    decoding_delay: i64,
}

pub fn open(
    source: &mut Source,
    track: StoredTrack,
    entry: &TrackEntry,
    stream: &Stream,
) -> Result<Track> {
    let description = picture::describe(entry, &stream.codec, TIMESCALE)?;
    if track.layout.first_cue(track.number, |_| false).is_none() {
        return Err(unsupported("video without cues"));
    }
    let codec_delay = track.layout.ticks(entry.codec_delay.cast_signed());
    let mut video = Video { track, codec_delay, decoding_delay: 0 };
    video.decoding_delay = video.measure_delay(source)?;
    Ok(Track { description, samples: Box::new(video) })
}

impl Video {
    fn measure_delay(&self, source: &mut Source) -> Result<i64> {
        let mut blocks = Blocks::new(self.track.layout.clusters, self.track.number);
        let mut samples = Vec::new();
        while samples.len() < OPENING_FRAMES + MAX_REORDERED_FRAMES
            && let Some(block) = blocks.next(source)?
        {
            samples.push(self.sample(block)?);
        }
        let lags = showing_order(&samples).into_iter().zip(&samples).take(OPENING_FRAMES);
        let longest = lags.map(|(turn, sample)| turn - sample.shown_at).max().unwrap_or(0);
        Ok(longest.clamp(DELAYS.start, DELAYS.end))
    }

    fn nanoseconds(&self, time: i64) -> i64 {
        self.track.layout.nanoseconds(time - self.codec_delay)
    }

    fn ticks(&self, time: i64) -> i64 {
        rescale(self.nanoseconds(time), TIMESCALE.into(), NANOSECONDS)
    }

    fn sample(&self, block: Block) -> Result<Sample> {
        let frame = block.only_frame().ok_or_else(|| unsupported("laced video"))?;
        let shown_at = self.ticks(block.time);
        Ok(Sample {
            offset: frame.start,
            size: frame_size(frame)?,
            decoded_at: shown_at,
            shown_at,
            is_keyframe: block.is_keyframe,
        })
    }

    fn cue_from(&self, microseconds: i64) -> Option<Cue> {
        let too_early = |time| rescale(self.nanoseconds(time), 1, 1000) < microseconds;
        self.track.layout.first_cue(self.track.number, too_early)
    }

    /// In an open GOP, the frames right after the keyframe are shown before it.
    fn earliest_of_group(
        &self,
        source: &mut Source,
        blocks: &mut Blocks,
        keyframe: Block,
    ) -> Result<i64> {
        let mut earliest = keyframe.time;
        while let Some(block) = blocks.next(source)?
            && block.time < keyframe.time
        {
            earliest = earliest.min(block.time);
        }
        Ok(self.ticks(earliest))
    }
}

impl Samples for Video {
    fn within(&self, source: &mut Source, span: Range<i64>) -> Result<Fragment<'_>> {
        let StoredTrack { layout, number, stripped_header } = &self.track;
        let Some(first) = self.cue_from(span.start) else {
            return Ok(Fragment { samples: Vec::new(), end: 0, stripped_header });
        };
        let last = self.cue_from(span.end);
        // The first keyframe need not have a cue.
        let is_opening = span.start == i64::MIN;
        let clusters = if is_opening { layout.clusters } else { layout.clusters_from(first) };

        let mut blocks = Blocks::new(clusters, *number);
        let mut samples = Vec::new();
        let mut next_start = None;
        while let Some(block) = blocks.next(source)? {
            if last.is_some_and(|cue| is_cued(block, cue)) {
                next_start = Some(self.earliest_of_group(source, &mut blocks, block)?);
                break;
            }
            if !samples.is_empty() {
                samples.push(self.sample(block)?);
            } else if is_cued(block, first) || (is_opening && block.is_keyframe) {
                samples.push(Sample { is_keyframe: true, ..self.sample(block)? });
            }
            check_sample_count(samples.len())?;
        }
        if next_start.is_none() && (samples.is_empty() || last.is_some()) {
            return Err(broken("a cue that points at no keyframe"));
        }
        let end = assign_decoding_times(&mut samples, next_start, self.decoding_delay);
        Ok(Fragment { samples, end, stripped_header })
    }
}

/// Some writers' cues are a little ahead of their keyframes.
fn is_cued(block: Block, cue: Cue) -> bool {
    block.cluster >= cue.cluster
        && (block.time == cue.time || (block.is_keyframe && block.time > cue.time))
}

fn showing_order(samples: &[Sample]) -> Vec<i64> {
    let mut times: Vec<i64> = samples.iter().map(|sample| sample.shown_at).collect();
    times.sort_unstable();
    times
}

/// `next_start` is when the earliest frame of the next segment is shown. Returns when decoding
/// of this one ends.
fn assign_decoding_times(samples: &mut [Sample], next_start: Option<i64>, delay: i64) -> i64 {
    let turns = showing_order(samples);
    let end = next_start.unwrap_or_else(|| match turns[..] {
        [.., before, last] => last + (last - before).max(1),
        [only] => only + USUAL_FRAME_DURATION,
        [] => 0,
    }) - delay;

    // Where the frame rate drops, the delay is too short, and frames must be decoded earlier.
    let mut following = end;
    for (sample, turn) in samples.iter_mut().zip(&turns).rev() {
        sample.decoded_at = (turn - delay).min(sample.shown_at).min(following - 1);
        following = sample.decoded_at;
    }
    // That must not move the segment's start, which the segment before it ends at.
    let mut earliest = turns.first().map_or(end, |turn| turn - delay);
    for sample in samples {
        sample.decoded_at = sample.decoded_at.max(earliest);
        earliest = sample.decoded_at + 1;
    }
    end.max(earliest)
}
