//! The little of fragmented MP4 (ISO/IEC 14496-12) that a stream of one track needs.

mod read;
mod write;

pub use self::read::{find, init_section, sample_entry, samples, split_box, timescale};
pub use self::write::Fragment;

/// In the flags of a sample.
const IS_NOT_KEYFRAME: u32 = 0x1_0000;

/// The flags of a `trun` box, which say what it lists.
const HAS_DATA_OFFSET: u32 = 0x1;
const HAS_FIRST_FLAGS: u32 = 0x4;
const HAS_DURATIONS: u32 = 0x100;
const HAS_SIZES: u32 = 0x200;
const HAS_FLAGS: u32 = 0x400;
const HAS_DELAYS: u32 = 0x800;

/// One frame. Times are in the track's timescale.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Sample {
    pub decoding_time: i64,
    /// From decoding to presentation.
    pub delay: i32,
    pub duration: u32,
    pub bytes: u32,
    pub is_keyframe: bool,
}

impl Sample {
    pub fn presentation_time(&self) -> i64 {
        self.decoding_time.saturating_add(self.delay.into())
    }

    fn end(&self) -> i64 {
        self.decoding_time.saturating_add(self.duration.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_written_fragment_reads_back() {
        let first =
            Sample { decoding_time: 1 << 40, delay: 6, duration: 3, bytes: 2, is_keyframe: true };
        let second = Sample { decoding_time: first.end(), delay: -3, is_keyframe: false, ..first };
        let mut fragment = Fragment::default();
        fragment.push(first, b"ab");
        assert!(fragment.leads_to(&second) && !fragment.leads_to(&first));
        fragment.push(second, b"cd");

        let bytes = fragment.take(1);
        let mut rest = bytes.as_slice();
        assert_eq!(samples(split_box(&mut rest).unwrap().1).unwrap(), [first, second]);
        assert_eq!(split_box(&mut rest), Some((b"mdat", b"abcd".as_slice())));
        assert_eq!(split_box(&mut &bytes[..20]), None);
    }

    #[test]
    fn a_run_of_more_samples_than_bytes_is_refused() {
        let mut bytes = Fragment::default().take(1);
        let flags = bytes.windows(4).position(|kind| kind == b"trun").unwrap() + 4;
        bytes[flags..flags + 8]
            .copy_from_slice([0, 1_000_000].map(u32::to_be_bytes).as_flattened());
        assert_eq!(samples(find(&bytes, &[b"moof"]).unwrap()), None);
    }
}
