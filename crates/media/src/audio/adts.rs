//! Measures raw AAC, which states its duration nowhere.

use std::io::{self, Read, Seek};
use std::time::Duration;

use crate::codec_config::AAC_SAMPLE_RATES;

const HEADER_BYTES: usize = 7;
const ID3_HEADER_BYTES: usize = 10;
const SAMPLES_PER_BLOCK: u32 = 1024;

pub struct Sound {
    pub object_type: u8,
    /// Zero if the layout is not one of the standard ones.
    pub channels: u8,
    pub sample_rate: u32,
    pub duration: Duration,
}

/// Counts the frames, because an estimate from the bit rate can be minutes off in an audiobook.
/// `None` if they do not run through nearly all of the file.
pub fn measure(reader: &mut (impl Read + Seek), length: u64) -> io::Result<Option<Sound>> {
    let start = skip_id3(reader)?;
    let (mut position, mut seconds, mut first) = (start, 0.0, None);
    let mut header = [0; HEADER_BYTES];
    while position + HEADER_BYTES as u64 <= length {
        reader.read_exact(&mut header)?;
        let Some(frame) = Frame::parse(header) else { break };
        reader.seek_relative(i64::from(frame.length) - HEADER_BYTES as i64)?;
        position += u64::from(frame.length);
        seconds += frame.seconds;
        first.get_or_insert(frame);
    }
    // A tag may follow the last frame.
    let is_whole = length.saturating_sub(position) <= (position - start) / 20;
    Ok(first.filter(|_| is_whole).map(|Frame { object_type, channels, sample_rate, .. }| Sound {
        object_type,
        channels,
        sample_rate,
        duration: Duration::from_secs_f64(seconds),
    }))
}

/// Moves past the ID3 tag at the start of the file, if there is one, and tells the position.
fn skip_id3(reader: &mut (impl Read + Seek)) -> io::Result<u64> {
    let mut header = [0; ID3_HEADER_BYTES];
    reader.rewind()?;
    reader.read_exact(&mut header)?;
    let start = match header {
        [b'I', b'D', b'3', _, _, _, size @ ..] => {
            let size = size.into_iter().fold(0, |size, byte| (size << 7) | u64::from(byte));
            ID3_HEADER_BYTES as u64 + size
        }
        _ => 0,
    };
    reader.seek(io::SeekFrom::Start(start))
}

struct Frame {
    object_type: u8,
    channels: u8,
    sample_rate: u32,
    length: u16,
    seconds: f64,
}

impl Frame {
    fn parse(header: [u8; HEADER_BYTES]) -> Option<Self> {
        let bits = header.into_iter().fold(0, |bits, byte| (bits << 8) | u64::from(byte));
        let field = |offset: usize, width: usize| {
            ((bits >> (HEADER_BYTES * 8 - offset - width)) & ((1 << width) - 1)) as u16
        };
        let (sync, layer, layout, length) =
            (field(0, 12), field(13, 2), field(23, 3), field(30, 13));
        let sample_rate = *AAC_SAMPLE_RATES.get(usize::from(field(18, 4)))?;
        let samples = (u32::from(field(54, 2)) + 1) * SAMPLES_PER_BLOCK;
        (sync == 0xfff && layer == 0 && usize::from(length) >= HEADER_BYTES).then(|| Self {
            object_type: field(16, 2) as u8 + 1,
            channels: if layout == 7 { 8 } else { layout as u8 },
            sample_rate,
            length,
            seconds: f64::from(samples) / f64::from(sample_rate),
        })
    }
}
