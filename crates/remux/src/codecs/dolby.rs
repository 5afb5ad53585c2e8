//! AC-3 and E-AC-3 (ETSI TS 102 366). Matroska stores no configuration for them, so it is made
//! from the first frame.

use mp4_atom::{Ac3SpecificBox, Ec3IndependentSubstream, Ec3SpecificBox};

use super::AudioFormat;
use super::bits::Bits;
use crate::boxes::encoded;
use crate::error::{Result, broken, unsupported};

const SYNC_WORD: u32 = 0x0b77;
const SAMPLES_PER_BLOCK: u32 = 256;

pub fn ac3(frame: &[u8]) -> Result<AudioFormat> {
    let mut bits = after_sync_word(frame)?;
    bits.skip(16); // Checksum.
    let (fscod, size_code) = (bits.take(2)? as u8, bits.take(6)? as u8);
    let (bsid, bsmod, acmod) = (bits.take(5)? as u8, bits.take(3)? as u8, bits.take(3)? as u8);
    if bsid > 8 {
        return Err(unsupported("a rare kind of AC-3"));
    }
    // Mixing levels for the centre and the surround channels, and the Dolby Surround mode.
    let optional_fields = [acmod & 1 != 0 && acmod != 1, acmod & 4 != 0, acmod == 2];
    bits.skip(2 * optional_fields.into_iter().filter(|&is_present| is_present).count());
    let lfeon = bits.flag()?;
    let config = Ac3SpecificBox { fscod, bsid, bsmod, acmod, lfeon, bit_rate_code: size_code >> 1 };
    Ok(AudioFormat::fixed(b"ac-3", rate(fscod)?, encoded(&config)?, 6 * SAMPLES_PER_BLOCK))
}

/// `packet` holds a frame of each substream, or several such rounds.
pub fn eac3(packet: &[u8]) -> Result<AudioFormat> {
    let mut substreams: Vec<Ec3IndependentSubstream> = Vec::new();
    let (mut length, mut rounds) = (0, 0);
    let mut rest = packet;
    while !rest.is_empty() {
        let frame = Frame::read(rest)?;
        rest = rest.get(frame.bytes..).unwrap_or_default();
        if frame.extra_channels.is_none() && frame.substream_id == 0 {
            length += frame.blocks * SAMPLES_PER_BLOCK;
            rounds += 1;
        }
        if rounds > 6 || substreams.len() > 7 {
            return Err(unsupported("a rare kind of E-AC-3"));
        }
        match (frame.extra_channels, substreams.last_mut()) {
            _ if rounds != 1 => {}
            (Some(channels), Some(parent)) => {
                parent.num_dep_sub = (parent.num_dep_sub + 1).min(8);
                *parent.chan_loc.get_or_insert(0) |= channels;
            }
            _ => substreams.push(frame.substream),
        }
    }
    let first = substreams.first().ok_or_else(|| broken("E-AC-3 without a main substream"))?;
    let sample_rate = rate(first.fscod)?;
    let kilobits = packet.len() as u64 * 8 * u64::from(sample_rate) / u64::from(length) / 1000;
    let config = Ec3SpecificBox { data_rate: kilobits.min(0x1fff) as u16, substreams };
    Ok(AudioFormat::fixed(b"ec-3", sample_rate, encoded(&config)?, length))
}

/// The header of an E-AC-3 frame.
struct Frame {
    bytes: usize,
    blocks: u32,
    substream_id: u32,
    substream: Ec3IndependentSubstream,
    /// What a dependent substream adds to the one before it.
    extra_channels: Option<u16>,
}

impl Frame {
    fn read(frame: &[u8]) -> Result<Self> {
        const DEPENDENT: u32 = 1;
        let mut bits = after_sync_word(frame)?;
        let (stream_type, substream_id, words) = (bits.take(2)?, bits.take(3)?, bits.take(11)? + 1);
        let (fscod, blocks) = (bits.take(2)? as u8, [1, 2, 3, 6][bits.take(2)? as usize]);
        let (acmod, lfeon, bsid) = (bits.take(3)? as u8, bits.flag()?, bits.take(5)? as u8);
        if !(11..=16).contains(&bsid) {
            return Err(unsupported("E-AC-3 around a core of AC-3"));
        }
        let extra_channels = match stream_type {
            DEPENDENT => Some(extra_channels(&mut bits, acmod)?),
            _ => None,
        };
        let substream = Ec3IndependentSubstream {
            fscod,
            bsid,
            asvc: false,
            bsmod: 0,
            acmod,
            lfeon,
            num_dep_sub: 0,
            chan_loc: None,
        };
        Ok(Self { bytes: 2 * words as usize, blocks, substream_id, substream, extra_channels })
    }
}

/// Turns a frame's `chanmap` into the box's `chan_loc`, which lists only channels beyond 5.1.
fn extra_channels(bits: &mut Bits, acmod: u8) -> Result<u16> {
    // Loudness and compression, twice for dual mono.
    for _ in 0..if acmod == 0 { 2 } else { 1 } {
        bits.skip(5);
        if bits.flag()? {
            bits.skip(8);
        }
    }
    let map = if bits.flag()? { (bits.take(16)? as u16).reverse_bits() } else { 0 };
    let second_subwoofer = (map >> 14) & 1;
    Ok(((map >> 5) & 0xff) | (second_subwoofer << 8))
}

fn after_sync_word(frame: &[u8]) -> Result<Bits<'_>> {
    let mut bits = Bits::new(frame);
    if bits.take(16)? != SYNC_WORD {
        return Err(broken("Dolby audio without a sync word"));
    }
    Ok(bits)
}

fn rate(code: u8) -> Result<u32> {
    let rate = [48000, 44100, 32000].get(usize::from(code)).copied();
    rate.ok_or_else(|| unsupported("Dolby audio at a reduced rate"))
}
