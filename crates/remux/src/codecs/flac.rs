//! FLAC (RFC 9639).

use super::bits::Bits;
use super::{AudioEntry, AudioFormat, FrameLength};
use crate::boxes::boxed;
use crate::error::{Result, broken};

const STREAM_INFO_BYTES: u8 = 34;

/// `metadata` is the four bytes of a signature or of a box's version, and then metadata blocks.
/// Only the first block is kept: the others hold tags and pictures.
pub fn format(metadata: &[u8]) -> Result<AudioFormat> {
    const LAST_BLOCK: u8 = 0x80;
    let info = metadata.get(8..8 + usize::from(STREAM_INFO_BYTES));
    let info = info.ok_or_else(|| broken("FLAC without stream information"))?;
    let mut bits = Bits::new(info);
    let (shortest, longest) = (bits.take(16)?, bits.take(16)?);
    bits.skip(48); // Frame sizes in bytes.
    let sample_rate = bits.take(20)?;
    bits.skip(3); // Channels.
    let sample_bits = bits.take(5)? as u16 + 1;
    let configuration = boxed(b"dfLa", &[&[0; 4], &[LAST_BLOCK, 0, 0, STREAM_INFO_BYTES], info]);
    Ok(AudioFormat {
        entry: AudioEntry { kind: *b"fLaC", sample_rate, sample_bits, configuration },
        frame_length: FrameLength::Stated(frame_length),
        grid: if shortest == longest { longest.max(1) } else { 1 },
    })
}

fn frame_length(frame: &[u8]) -> Option<u32> {
    let [0xff, 0xf8 | 0xf9, codes, _, number @ ..] = frame else { return None };
    // The frame's number is coded like UTF-8, and an uncommon length follows it.
    let uncommon = number.get(number.first()?.leading_ones().max(1) as usize..)?;
    Some(match codes >> 4 {
        0 => return None,
        1 => 192,
        code @ 2..=5 => 144 << code,
        6 => u32::from(*uncommon.first()?) + 1,
        7 => u32::from(u16::from_be_bytes(*uncommon.first_chunk()?)) + 1,
        code => 1 << code,
    })
}
