//! Reads boxes. Every function gives `None` for bytes that are cut short or malformed.

use super::{
    HAS_DATA_OFFSET, HAS_DELAYS, HAS_DURATIONS, HAS_FIRST_FLAGS, HAS_FLAGS, HAS_SIZES,
    IS_NOT_KEYFRAME, Sample,
};

/// The flags of a `tfhd` box, which say what it holds.
const HAS_BASE_OFFSET: u32 = 0x1;
const HAS_DESCRIPTION: u32 = 0x2;
const HAS_DEFAULT_DURATION: u32 = 0x8;
const HAS_DEFAULT_SIZE: u32 = 0x10;
const HAS_DEFAULT_FLAGS: u32 = 0x20;

/// Takes the first box off `bytes`, and returns its kind and its body.
pub fn split_box<'a>(bytes: &mut &'a [u8]) -> Option<(&'a [u8; 4], &'a [u8])> {
    let size = u32::from_be_bytes(*bytes.first_chunk()?);
    let (whole, rest) = bytes.split_at_checked(size as usize)?;
    let found = whole.get(4..)?.split_first_chunk()?;
    *bytes = rest;
    Some(found)
}

/// The body of the first box at `path`.
pub fn find<'a>(bytes: &'a [u8], path: &[&[u8; 4]]) -> Option<&'a [u8]> {
    path.iter().try_fold(bytes, |mut rest, wanted| {
        let mut boxes = std::iter::from_fn(|| split_box(&mut rest));
        boxes.find(|(kind, _)| kind == wanted).map(|(_, body)| body)
    })
}

/// The start of a stream, up to the end of its `moov`.
pub fn init_section(stream: &[u8]) -> Option<&[u8]> {
    let mut rest = stream;
    while split_box(&mut rest)?.0 != b"moov" {}
    Some(&stream[..stream.len() - rest.len()])
}

/// The time units in a second. Never zero.
pub fn timescale(moov: &[u8]) -> Option<u32> {
    let mut header = Fields::of(find(moov, &[b"trak", b"mdia", b"mdhd"])?)?;
    let (_created, _modified) = (header.time()?, header.time()?);
    header.number().filter(|&timescale| timescale > 0)
}

/// The kind and the body of the box that describes the track's codec.
pub fn sample_entry(moov: &[u8]) -> Option<(&[u8; 4], &[u8])> {
    let mut entries = Fields::of(find(moov, &[b"trak", b"mdia", b"minf", b"stbl", b"stsd"])?)?;
    let _count = entries.number()?;
    split_box(&mut entries.rest)
}

/// The samples that a `moof` announces, which lie in this order in the `mdat` after it.
pub fn samples(moof: &[u8]) -> Option<Vec<Sample>> {
    let fields = |kind| Fields::of(find(moof, &[b"traf", kind])?);
    let mut header = fields(b"tfhd")?;
    let _track = header.number()?;
    for skipped in [HAS_BASE_OFFSET, HAS_BASE_OFFSET, HAS_DESCRIPTION] {
        header.optional(skipped, 0)?;
    }
    let duration = header.optional(HAS_DEFAULT_DURATION, 0)?;
    let bytes = header.optional(HAS_DEFAULT_SIZE, 0)?;
    let flags = header.optional(HAS_DEFAULT_FLAGS, 0)?;

    let mut decoding_time = fields(b"tfdt")?.time()?;
    let mut run = fields(b"trun")?;
    // Samples that take every default cost no bytes, so a damaged count could fill the memory.
    let count = run.number().filter(|&count| count as usize <= moof.len())?;
    run.optional(HAS_DATA_OFFSET, 0)?;
    let first_flags = run.optional(HAS_FIRST_FLAGS, flags)?;
    let samples = (0..count).map(|position| {
        let flags = if position == 0 { first_flags } else { flags };
        let sample = Sample {
            decoding_time,
            duration: run.optional(HAS_DURATIONS, duration)?,
            bytes: run.optional(HAS_SIZES, bytes)?,
            is_keyframe: run.optional(HAS_FLAGS, flags)? & IS_NOT_KEYFRAME == 0,
            delay: run.optional(HAS_DELAYS, 0)?.cast_signed(),
        };
        decoding_time = sample.end();
        Some(sample)
    });
    samples.collect()
}

/// The body of a box that starts with a version and flags.
struct Fields<'a> {
    version: u8,
    flags: u32,
    rest: &'a [u8],
}

impl<'a> Fields<'a> {
    fn of(body: &'a [u8]) -> Option<Self> {
        let (head, rest) = body.split_first_chunk()?;
        Some(Self { version: head[0], flags: u32::from_be_bytes(*head), rest })
    }

    fn number(&mut self) -> Option<u32> {
        Some(u32::from_be_bytes(self.rest.split_off(..4)?.try_into().ok()?))
    }

    /// A number that is present only under `flag`.
    fn optional(&mut self, flag: u32, default: u32) -> Option<u32> {
        if self.flags & flag == 0 { Some(default) } else { self.number() }
    }

    fn time(&mut self) -> Option<i64> {
        let high = if self.version == 0 { 0 } else { self.number()? };
        Some(i64::from(high.cast_signed()) << 32 | i64::from(self.number()?))
    }
}
