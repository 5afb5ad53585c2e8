//! Video in MP4. Its edit is applied as `playhouse_media::keyframes` applies it.

use std::ops::Range;

use mp4_atom::Tkhd;
use playhouse_media::mp4::timeline::Edit;
use playhouse_media::mp4::track::Track as MovieTrack;
use playhouse_media::source::Source;
use playhouse_model::Stream;

use super::entry;
use super::runs::Table;
use super::tables::Tables;
use crate::error::{Result, unsupported};
use crate::fragment::Fragment;
use crate::init::{Description, Display};
use crate::time::{self, rescale};
use crate::{Samples, Track};

/// Coarser ticks are divided, or else a shift would be rounded by a good part of a frame.
const MIN_TIMESCALE: u32 = 10_000;
/// How many samples' times are in memory at once while keyframes are collected.
const BATCH_SAMPLES: u32 = 16 << 10;

struct Video {
    tables: Tables,
    timescale: u32,
    /// The output's ticks in one of the track's.
    subdivision: u32,
    keyframes: Vec<Keyframe>,
    /// The sample after the last that is shown.
    end: u32,
    /// What the edit adds to every time.
    shift: i64,
}

struct Keyframe {
    sample: u32,
    /// Before the edit.
    shown_at: i64,
}

pub fn open(
    source: &mut Source,
    track: &MovieTrack,
    edit: Option<Edit>,
    stream: &Stream,
) -> Result<Track> {
    let sample_entry = entry::video(source, track, stream)?;
    let Tkhd { width, height, matrix, .. } = track.atoms.decode(source)?;
    let video = Video::index(source, track, edit)?;
    let description = Description {
        timescale: video.timescale * video.subdivision,
        sample_entry,
        display: Some(Display { width, height, matrix }),
    };
    Ok(Track { description, samples: Box::new(video) })
}

impl Video {
    fn index(source: &mut Source, track: &MovieTrack, edit: Option<Edit>) -> Result<Self> {
        let tables = Tables::index(source, &track.sample_tables)?;
        let shown = edit.as_ref().map_or(i64::MIN..i64::MAX, |edit| edit.shown.clone());
        // Without this table, every sample is a keyframe. It counts from one.
        let mut listed = match track.sample_tables.find(b"stss") {
            Some(atom) => {
                let table = Table::<1>::read(source, atom)?;
                Some(table.get(source, 0..table.count)?.into_iter().peekable())
            }
            None => None,
        };

        let (mut keyframes, mut first_shown, mut end) = (Vec::new(), i64::MAX, 0);
        for first in (0..tables.count()).step_by(BATCH_SAMPLES as usize) {
            let batch = first..(first + BATCH_SAMPLES).min(tables.count());
            for (sample, times) in batch.clone().zip(tables.times(source, batch)?.0) {
                let shown_at = times.shown_at;
                if shown.contains(&shown_at) {
                    (first_shown, end) = (first_shown.min(shown_at), sample + 1);
                }
                let is_keyframe =
                    listed.as_mut().is_none_or(|listed| listed.next_if_eq(&[sample + 1]).is_some());
                if is_keyframe && shown_at < shown.end {
                    if shown_at <= shown.start {
                        keyframes.clear();
                    }
                    keyframes.push(Keyframe { sample, shown_at });
                }
            }
        }
        keyframes.shrink_to_fit();
        let first = keyframes.first().filter(|first| first.sample < end);
        let first = first.ok_or_else(|| unsupported("a track that shows nothing"))?;
        if listed.is_some_and(|mut listed| listed.next().is_some())
            || !keyframes.is_sorted_by_key(|keyframe| keyframe.shown_at)
        {
            return Err(unsupported("keyframes that are out of order"));
        }
        // Without an edit list nothing can be hidden, and there is little room before the start.
        let timescale = track.timescale();
        if first_shown - first.shown_at > timescale.into() {
            return Err(unsupported("an edit that hides over a second of video"));
        }
        Ok(Self {
            tables,
            timescale,
            subdivision: MIN_TIMESCALE.div_ceil(timescale),
            keyframes,
            end,
            shift: edit.map_or(0, |edit| edit.delay - first_shown),
        })
    }

    fn keyframe_from(&self, microseconds: i64) -> u32 {
        // Half a microsecond may have been rounded either way.
        let time = time::first_tick_from(microseconds.saturating_sub(1), self.timescale);
        let found = self.keyframes.partition_point(|key| key.shown_at + self.shift < time);
        self.keyframes.get(found).map_or(self.end, |keyframe| keyframe.sample.min(self.end))
    }
}

impl Samples for Video {
    fn within(&self, source: &mut Source, span: Range<i64>) -> Result<Fragment<'_>> {
        let numbers = self.keyframe_from(span.start)..self.keyframe_from(span.end);
        let mut fragment = self.tables.fragment(source, numbers.clone())?;
        let edited = |time: i64| rescale(time + self.shift, self.subdivision.into(), 1);
        // Players disagree on frames that are shown before they are decoded.
        let advance = self.tables.greatest_advance();
        for (number, sample) in numbers.zip(&mut fragment.samples) {
            sample.decoded_at = edited(sample.decoded_at - advance);
            sample.shown_at = edited(sample.shown_at);
            sample.is_keyframe =
                self.keyframes.binary_search_by_key(&number, |keyframe| keyframe.sample).is_ok();
        }
        fragment.end = edited(fragment.end - advance);
        Ok(fragment)
    }
}
