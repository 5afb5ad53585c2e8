//! Opus (RFC 6716 and 7845).

use super::{AudioFormat, FrameLength};
use crate::boxes::boxed;
use crate::error::{Result, broken};

const RATE: u32 = 48000;
/// 2.5 ms, of which every packet is a multiple.
const SHORTEST_FRAME: u32 = 120;

/// `dOps` is the `OpusHead` without its signature, and big-endian.
pub fn from_head(head: &[u8]) -> Result<AudioFormat> {
    let mut record = head.strip_prefix(b"OpusHead").unwrap_or_default().to_vec();
    if let [version, _, skip_low, skip_high, _, _, _, _, gain_low, gain_high, ..] = &mut record[..]
    {
        *version = 0;
        std::mem::swap(skip_low, skip_high);
        std::mem::swap(gain_low, gain_high);
    }
    from_record(record)
}

/// From the body of a `dOps` box.
pub fn from_record(mut record: Vec<u8>) -> Result<AudioFormat> {
    const SHORTEST_RECORD: usize = 11;
    if record.len() < SHORTEST_RECORD {
        return Err(broken("Opus without a header"));
    }
    // The rate before encoding means nothing to a decoder, but Chromium wants the entry's here.
    record[4..8].copy_from_slice(&RATE.to_be_bytes());
    let format = AudioFormat::fixed(b"Opus", RATE, boxed(b"dOps", &[&record]), SHORTEST_FRAME);
    Ok(AudioFormat { frame_length: FrameLength::Stated(packet_length), ..format })
}

fn packet_length(packet: &[u8]) -> Option<u32> {
    let contents = *packet.first()?;
    let mode = usize::from(contents >> 3);
    let frame = match mode {
        0..12 => [480, 960, 1920, 2880][mode % 4],
        12..16 => [480, 960][mode % 2],
        _ => SHORTEST_FRAME << (mode % 4),
    };
    let frames = match contents & 0b11 {
        0 => 1,
        1 | 2 => 2,
        _ => packet.get(1)? & 0x3f,
    };
    Some(frame * u32::from(frames))
}
