//! Writes media segments.

use std::fs::File;

use mp4_atom::{Mfhd, Moof, Tfdt, Tfhd, Traf, Trun, TrunEntry, TrunSamples};

use crate::boxes::{HEADER_BYTES, encoded};
use crate::error::{Result, broken, unsupported};
use crate::init::TRACK_ID;
use crate::payload;

/// A segment whose samples add up to more is refused: 20 s of video at 100 Mb/s.
pub const MAX_SEGMENT_BYTES: u64 = 256 << 20;
/// A segment with more samples is refused: over an hour of most streams.
const MAX_SEGMENT_SAMPLES: usize = 250_000;

const INDEPENDENT: u32 = 0x0200_0000;
const DEPENDENT_AND_NOT_SYNC: u32 = 0x0101_0000;

/// Times are in the track's ticks, on the file's timeline.
#[derive(Debug, Clone, Copy)]
pub struct Sample {
    /// Where its bytes are in the file.
    pub offset: u64,
    pub size: u32,
    pub decoded_at: i64,
    pub shown_at: i64,
    pub is_keyframe: bool,
}

pub struct Fragment<'a> {
    /// In decoding order. Each lasts until the next is decoded.
    pub samples: Vec<Sample>,
    /// When the sample after the last is decoded.
    pub end: i64,
    /// What the container cut from the front of every sample.
    pub stripped_header: &'a [u8],
}

pub fn check_sample_count(count: usize) -> Result<()> {
    if count > MAX_SEGMENT_SAMPLES {
        return Err(broken(format!("a segment of over {MAX_SEGMENT_SAMPLES} samples")));
    }
    Ok(())
}

impl Fragment<'_> {
    /// `shift` is in ticks.
    pub fn write(&self, file: &File, shift: i64, sequence: u32) -> Result<Vec<u8>> {
        let payload_bytes: u64 = self.samples.iter().map(|sample| self.size_of(sample)).sum();
        if payload_bytes > MAX_SEGMENT_BYTES {
            return Err(broken(format!("a segment of over {} MiB", MAX_SEGMENT_BYTES >> 20)));
        }
        let mut moof = self.moof(shift, sequence)?;
        // The offset of the samples depends on the size of the box that states it.
        moof.traf[0].trun[0].data_offset = Some((encoded(&moof)?.len() + HEADER_BYTES) as i32);
        let mut head = encoded(&moof)?;
        head.extend((payload_bytes as u32 + HEADER_BYTES as u32).to_be_bytes());
        head.extend(b"mdat");
        payload::read_after(&head, file, &self.samples, self.stripped_header)
    }

    fn size_of(&self, sample: &Sample) -> u64 {
        u64::from(sample.size) + self.stripped_header.len() as u64
    }

    fn moof(&self, shift: i64, sequence: u32) -> Result<Moof> {
        // Slow video with B-frames can start decoding before zero, which MP4 cannot express.
        let times = self.samples.iter().map(|sample| sample.decoded_at).chain([self.end]);
        let times: Vec<i64> = (0..).zip(times).map(|(n, time)| (time + shift).max(n)).collect();

        let is_reordered = self.samples.iter().any(|sample| sample.shown_at != sample.decoded_at);
        let mut entries = Vec::with_capacity(self.samples.len());
        for (sample, decoding) in self.samples.iter().zip(times.windows(2)) {
            let shown_at = sample.shown_at + shift;
            if shown_at < 0 {
                return Err(unsupported("a sample that is shown before time zero"));
            }
            let impossible = |_| broken("an impossible time");
            let offset = i32::try_from(shown_at - decoding[0]).map_err(impossible)?;
            entries.push(TrunEntry {
                duration: Some((decoding[1] - decoding[0]).try_into().map_err(impossible)?),
                size: Some(self.size_of(sample) as u32),
                flags: Some(if sample.is_keyframe { INDEPENDENT } else { DEPENDENT_AND_NOT_SYNC }),
                cts: is_reordered.then_some(offset.into()),
            });
        }
        let traf = Traf {
            tfhd: Tfhd { track_id: TRACK_ID, default_base_is_moof: true, ..Tfhd::default() },
            tfdt: Some(Tfdt { base_media_decode_time: times[0].cast_unsigned() }),
            trun: vec![Trun { data_offset: Some(0), samples: TrunSamples::Explicit(entries) }],
            ..Traf::default()
        };
        Ok(Moof { mfhd: Mfhd { sequence_number: sequence }, traf: vec![traf] })
    }
}
