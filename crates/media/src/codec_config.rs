//! Reads the decoder configurations that MP4 and Matroska both store.

use mp4_atom::{Atom, Av1c, Hvcc};

use crate::codec_string;
use crate::source::Oddity;

/// Opus is always decoded at this rate, whatever it was recorded at.
pub const OPUS_SAMPLE_RATE: u32 = 48_000;
pub const AAC_SAMPLE_RATES: [u32; 13] =
    [96000, 88200, 64000, 48000, 44100, 32000, 24000, 22050, 16000, 12000, 11025, 8000, 7350];

/// The codec string for an `avcC` record.
pub fn h264(record: &[u8]) -> Result<String, Oddity> {
    match *record {
        [1, profile, constraints, level, ..] => Ok(codec_string::h264(profile, constraints, level)),
        _ => Err(Oddity::Unsupported("H.264 without a configuration")),
    }
}

/// The codec string for an `hvcC` record.
pub fn hevc(mut record: &[u8]) -> Result<String, Oddity> {
    let config = Hvcc::decode_body(&mut record)?;
    if config.general_profile_idc == 0 {
        return Err(Oddity::Unsupported("HEVC with a blank configuration"));
    }
    Ok(codec_string::hevc(
        config.general_profile_idc,
        u32::from_be_bytes(config.general_profile_compatibility_flags).reverse_bits(),
        config.general_tier_flag,
        config.general_level_idc,
        &config.general_constraint_indicator_flags,
    ))
}

/// The codec string for an `av1C` record.
pub fn av1(mut record: &[u8]) -> Result<String, Oddity> {
    let config = Av1c::decode_body(&mut record)?;
    let bit_depth = match (config.high_bitdepth, config.twelve_bit) {
        (false, _) => 8,
        (true, false) => 10,
        (true, true) => 12,
    };
    Ok(codec_string::av1(config.seq_profile, config.seq_level_idx_0, config.seq_tier_0, bit_depth))
}

pub struct Aac {
    pub codec_string: String,
    /// `None` if the layout is not one of the standard ones.
    pub channels: Option<u32>,
    core_rate: u32,
    /// Spectral band replication, which doubles the rate.
    announces_sbr: bool,
}

impl Aac {
    /// Where only the frames announce SBR, the container's rate gives it away.
    pub fn sample_rate(&self, container_rate: u32) -> u32 {
        let doubled = self.core_rate * 2;
        if self.announces_sbr || container_rate == doubled { doubled } else { self.core_rate }
    }
}

/// Reads an `AudioSpecificConfig`. HE-AAC that is signalled only later than its first field
/// counts as the AAC-LC at its core.
pub fn aac(config: &[u8]) -> Result<Aac, Oddity> {
    const ESCAPED_TYPE: u8 = 31;
    const HE: u8 = 5;
    const HE_V2: u8 = 29;
    let head = config.first_chunk().ok_or(Oddity::Unsupported("AAC without a configuration"))?;
    let bits = u16::from_be_bytes(*head);
    let (object_type, rate, layout) = ((bits >> 11) as u8, (bits >> 7) & 0xf, (bits >> 3) & 0xf);
    let core_rate = AAC_SAMPLE_RATES.get(usize::from(rate)).filter(|_| object_type != ESCAPED_TYPE);
    let core_rate = *core_rate.ok_or(Oddity::Unsupported("an extended AAC configuration"))?;
    let has_sbr_extension = matches!(config, [_, _, 0x56, 0xe5, 0x80..=0xff, ..]);
    let announces_sbr = matches!(object_type, HE | HE_V2) || has_sbr_extension;
    let channels = match layout {
        // Parametric stereo is coded as one channel.
        1 if matches!(object_type, HE | HE_V2) => Some(2),
        1..=6 => Some(layout.into()),
        7 => Some(8),
        _ => None,
    };
    Ok(Aac { codec_string: codec_string::aac(object_type), channels, core_rate, announces_sbr })
}
