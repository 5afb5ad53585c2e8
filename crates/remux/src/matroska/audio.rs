//! Audio in Matroska, whose times are rounded to milliseconds.
//!
//! A block's exact time is the nearest place where a frame can start, counting from the track's
//! first. That needs no other block, so neighbouring segments agree on where they meet. After a
//! gap, frames may no longer start at such places. They still get their exact lengths, and a
//! segment's last frame makes up for the rounding.

use std::ops::Range;

use mkv_element::prelude::TrackEntry;
use playhouse_media::source::{Source, Span};
use playhouse_model::Stream;

use super::StoredTrack;
use super::blocks::{Block, Blocks, frame_size, next_cluster};
use crate::codecs::{AudioFormat, FRAME_HEAD_BYTES, FrameLength, aac, dolby, flac, opus};
use crate::error::{Result, broken, unsupported};
use crate::fragment::{Fragment, Sample, check_sample_count};
use crate::init::Description;
use crate::time::{self, NANOSECONDS, rescale};
use crate::{Samples, Track};

/// How far from the clusters of its time a block is looked for. Writers keep within 10 s.
const MAX_INTERLEAVE_NS: i64 = 30_000_000_000;
/// How far before a span the search for its first frame starts, at each attempt.
const LOOK_BACKS_NS: [i64; 3] = [200_000_000, 2_000_000_000, MAX_INTERLEAVE_NS];

/// Times are in samples unless they say otherwise.
struct Audio {
    track: StoredTrack,
    sample_rate: u32,
    frame_length: FrameLength,
    grid: i64,
    codec_delay_ns: i64,
    /// The time of the first frame.
    origin: i64,
    /// How far rounding can have moved a block against the first.
    tolerance: i64,
}

struct Frame {
    data: Span,
    time: i64,
    length: i64,
    /// The time as stored, which only the first frame of a block has.
    stored_time: Option<i64>,
}

pub fn open(
    source: &mut Source,
    track: StoredTrack,
    entry: &TrackEntry,
    stream: &Stream,
) -> Result<Track> {
    let private = entry.codec_private.as_deref().unwrap_or_default();
    let format_of: fn(&[u8], &[u8]) -> Result<AudioFormat> = match &*entry.codec_id {
        id if id.starts_with("A_AAC") && !private.is_empty() => |private, _| aac::format(private),
        "A_AC3" => |_, frame| dolby::ac3(frame),
        "A_EAC3" => |_, frame| dolby::eac3(frame),
        "A_OPUS" => |private, _| opus::from_head(private),
        "A_FLAC" => |private, _| flac::format(private),
        other => return Err(unsupported(format!("the codec {other}"))),
    };
    let first_block = first_block(source, &track)?;
    let first_frame = first_block.frames(source)?.into_iter().next();
    let first_frame = source.read(first_frame.ok_or_else(|| broken("an empty lace"))?)?;
    let format = format_of(private, &[&track.stripped_header, first_frame].concat())?;
    let sample_rate = format.entry.sample_rate;
    if sample_rate == 0 {
        return Err(broken("audio without a sample rate"));
    }

    let rounding_ns = 2 * track.layout.tick_ns.max(NANOSECONDS / 1000).cast_signed();
    let mut audio = Audio {
        track,
        sample_rate,
        frame_length: format.frame_length,
        grid: format.grid.into(),
        codec_delay_ns: (*entry.codec_delay).min(time::LIMIT as u64).cast_signed(),
        origin: 0,
        tolerance: rescale(rounding_ns, sample_rate.into(), NANOSECONDS),
    };
    audio.origin = audio.stored_time(first_block);
    let sample_entry = format.entry.encode(stream.channels)?;
    let description = Description { timescale: sample_rate, sample_entry, display: None };
    Ok(Track { description, samples: Box::new(audio) })
}

fn first_block(source: &mut Source, track: &StoredTrack) -> Result<Block> {
    let layout = &track.layout;
    let cluster = next_cluster(source, &mut { layout.clusters })?;
    let horizon = cluster.map_or(0, |cluster| cluster.time) + layout.ticks(MAX_INTERLEAVE_NS);
    let block = Blocks::new(layout.clusters, track.number).until(horizon).next(source)?;
    block.ok_or_else(|| unsupported("audio that is stored far from the start"))
}

impl Audio {
    fn stored_time(&self, block: Block) -> i64 {
        let nanoseconds = self.track.layout.nanoseconds(block.time) - self.codec_delay_ns;
        rescale(nanoseconds, self.sample_rate.into(), NANOSECONDS)
    }

    fn exact_time(&self, block: Block) -> i64 {
        let stored = self.stored_time(block);
        let steps = (stored - self.origin + self.grid / 2).div_euclid(self.grid);
        let on_grid = self.origin + steps * self.grid;
        if (on_grid - stored).abs() <= self.tolerance { on_grid } else { stored }
    }

    /// In the file's ticks, `margin_ns` after `time`.
    fn file_time(&self, time: i64, margin_ns: i64) -> i64 {
        let nanoseconds = rescale(time, NANOSECONDS, self.sample_rate.into());
        self.track.layout.ticks(nanoseconds + self.codec_delay_ns + margin_ns)
    }

    /// The first block that can hold a frame of `span`, or an earlier one, and those after it.
    fn seek(&self, source: &mut Source, span: &Range<i64>) -> Result<(Option<Block>, Blocks)> {
        let layout = &self.track.layout;
        let horizon = self.file_time(span.end, MAX_INTERLEAVE_NS);
        let mut attempt = |look_back_ns: i64| -> Result<_> {
            let clusters = layout.clusters_at(source, self.file_time(span.start, -look_back_ns))?;
            let mut blocks = Blocks::new(clusters, self.track.number).until(horizon);
            let first = blocks.next(source)?;
            let is_early_enough = clusters.start == layout.clusters.start
                || first.is_some_and(|block| self.exact_time(block) <= span.start);
            Ok((is_early_enough, (first, blocks)))
        };
        let [nearer @ .., furthest] = LOOK_BACKS_NS;
        for look_back_ns in nearer {
            if let (true, found) = attempt(look_back_ns)? {
                return Ok(found);
            }
        }
        Ok(attempt(furthest)?.1)
    }

    fn length_of(&self, source: &mut Source, frame: Span) -> Result<i64> {
        let length = match self.frame_length {
            FrameLength::Fixed(length) => Some(length),
            FrameLength::Stated(read) => {
                let head = source.read(frame.first(FRAME_HEAD_BYTES as u64))?;
                let stripped = self.track.stripped_header.iter().take(FRAME_HEAD_BYTES);
                read(&stripped.chain(head).copied().collect::<Vec<_>>())
            }
        };
        Ok(length.ok_or_else(|| broken("an audio frame without a header"))?.into())
    }

    /// The frames that start in `span`, and the time of the one that follows them.
    fn frames(&self, source: &mut Source, span: &Range<i64>) -> Result<(Vec<Frame>, Option<i64>)> {
        let mut frames = Vec::new();
        let (mut next, mut blocks) = self.seek(source, span)?;
        while let Some(block) = next {
            let mut time = self.exact_time(block);
            let mut stored_time = Some(self.stored_time(block));
            for data in block.frames(source)? {
                if time >= span.end {
                    return Ok((frames, Some(time)));
                }
                let length = self.length_of(source, data)?;
                let frame = Frame { data, time, length, stored_time: stored_time.take() };
                if time >= span.start || !frames.is_empty() {
                    frames.push(frame);
                }
                time += length;
            }
            check_sample_count(frames.len())?;
            next = blocks.next(source)?;
        }
        Ok((frames, None))
    }
}

impl Samples for Audio {
    fn within(&self, source: &mut Source, span: Range<i64>) -> Result<Fragment<'_>> {
        let sample_at = |microseconds| time::first_tick_from(microseconds, self.sample_rate);
        let span = sample_at(span.start)..sample_at(span.end);
        let (frames, next_start) = self.frames(source, &span)?;

        let mut samples = Vec::with_capacity(frames.len());
        let mut due = frames.first().map_or(span.start, |frame| frame.time);
        let mut earliest = due;
        for (position, frame) in frames.iter().enumerate() {
            // The file's own times win where it has a gap or an overlap.
            let strays = frame.stored_time.is_some_and(|time| (time - due).abs() > self.tolerance);
            let time = if strays { frame.time } else { due };
            // Every frame left must still fit in before the next segment.
            let latest = next_start.map_or(time, |next| next - (frames.len() - position) as i64);
            let time = time.min(latest).max(earliest);
            samples.push(Sample {
                offset: frame.data.start,
                size: frame_size(frame.data)?,
                decoded_at: time,
                shown_at: time,
                is_keyframe: true,
            });
            (due, earliest) = (time + frame.length, time + 1);
        }
        let end = next_start.unwrap_or(due).max(earliest);
        Ok(Fragment { samples, end, stripped_header: &self.track.stripped_header })
    }
}
