//! Reads the decoder configurations that MP4 and Matroska both store.

use mp4_atom::{Atom, Av1c, Hvcc};

use crate::codec_string;
use crate::source::Oddity;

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
}

/// Reads an `AudioSpecificConfig`. HE-AAC that is signalled only later than its first field
/// counts as the AAC-LC at its core.
pub fn aac(config: &[u8]) -> Result<Aac, Oddity> {
    const ESCAPED_TYPE: u8 = 31;
    const ESCAPED_RATE: u16 = 15;
    const HE: u8 = 5;
    const HE_V2: u8 = 29;
    let head = config.first_chunk().ok_or(Oddity::Unsupported("AAC without a configuration"))?;
    let bits = u16::from_be_bytes(*head);
    let (object_type, rate, layout) = ((bits >> 11) as u8, (bits >> 7) & 0xf, (bits >> 3) & 0xf);
    if object_type == ESCAPED_TYPE || rate == ESCAPED_RATE {
        return Err(Oddity::Unsupported("an extended AAC configuration"));
    }
    let channels = match layout {
        // Parametric stereo is coded as one channel.
        1 if matches!(object_type, HE | HE_V2) => Some(2),
        1..=6 => Some(layout.into()),
        7 => Some(8),
        _ => None,
    };
    Ok(Aac { codec_string: codec_string::aac(object_type), channels })
}
