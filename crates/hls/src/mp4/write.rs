//! Writes a `moof` and its `mdat`.

use super::{
    HAS_DATA_OFFSET, HAS_DELAYS, HAS_DURATIONS, HAS_FLAGS, HAS_SIZES, IS_NOT_KEYFRAME, Sample,
};

const BOX_HEADER_BYTES: usize = 8;
const TRACK_ID: u32 = 1;
/// Gives `tfdt` 64 bits, and lets delays be negative.
const VERSION_1: u32 = 1 << 24;
const OFFSETS_COUNT_FROM_MOOF: u32 = 0x2_0000;
const DEPENDS_ON_OTHERS: u32 = 0x100_0000;
const DEPENDS_ON_NONE: u32 = 0x200_0000;

/// Samples that follow one another without a gap.
#[derive(Debug, Default)]
pub struct Fragment {
    /// The decoding time of the first sample, or else the end of the fragment before.
    start: i64,
    samples: Vec<Sample>,
    data: Vec<u8>,
}

impl Fragment {
    /// Whether `sample` can be pushed and keep its time.
    pub fn leads_to(&self, sample: &Sample) -> bool {
        self.samples.last().is_none_or(|last| last.end() == sample.decoding_time)
    }

    pub fn data_bytes(&self) -> usize {
        self.data.len()
    }

    pub fn push(&mut self, sample: Sample, data: &[u8]) {
        if self.samples.is_empty() {
            self.start = sample.decoding_time;
        }
        self.samples.push(sample);
        self.data.extend_from_slice(data);
    }

    /// The fragment's bytes, leaving it empty.
    pub fn take(&mut self, sequence: u32) -> Vec<u8> {
        let data_offset = self.header(sequence, 0).len() + BOX_HEADER_BYTES;
        let mut bytes = self.header(sequence, data_offset as u32);
        bytes.extend(boxed(b"mdat", &self.data));
        *self =
            Self { start: self.samples.last().map_or(self.start, Sample::end), ..Self::default() };
        bytes
    }

    fn header(&self, sequence: u32, data_offset: u32) -> Vec<u8> {
        let listed = HAS_DATA_OFFSET | HAS_DURATIONS | HAS_SIZES | HAS_FLAGS | HAS_DELAYS;
        let mut run = vec![VERSION_1 | listed, self.samples.len() as u32, data_offset];
        for sample in &self.samples {
            let flags = if sample.is_keyframe {
                DEPENDS_ON_NONE
            } else {
                DEPENDS_ON_OTHERS | IS_NOT_KEYFRAME
            };
            run.extend([sample.duration, sample.bytes, flags, sample.delay.cast_unsigned()]);
        }
        let track = [
            numbers(b"tfhd", &[OFFSETS_COUNT_FROM_MOOF, TRACK_ID]),
            numbers(b"tfdt", &[VERSION_1, (self.start >> 32) as u32, self.start as u32]),
            numbers(b"trun", &run),
        ];
        boxed(
            b"moof",
            &[numbers(b"mfhd", &[0, sequence]), boxed(b"traf", &track.concat())].concat(),
        )
    }
}

fn boxed(kind: &[u8; 4], body: &[u8]) -> Vec<u8> {
    [&((BOX_HEADER_BYTES + body.len()) as u32).to_be_bytes(), kind, body].concat()
}

fn numbers(kind: &[u8; 4], numbers: &[u32]) -> Vec<u8> {
    boxed(kind, &numbers.iter().flat_map(|number| number.to_be_bytes()).collect::<Vec<u8>>())
}
