//! AAC, from its `AudioSpecificConfig`.

use mp4_atom::Esds;
use mp4_atom::esds::{DecoderConfig, DecoderSpecific, EsDescriptor};

use super::AudioFormat;
use super::bits::Bits;
use crate::boxes::encoded;
use crate::error::{Result, unsupported};

const RATES: [u32; 13] =
    [96000, 88200, 64000, 48000, 44100, 32000, 24000, 22050, 16000, 12000, 11025, 8000, 7350];
const HE: u32 = 5;
const HE_V2: u32 = 29;
const MPEG4_AUDIO: u8 = 0x40;
const AUDIO_STREAM: u8 = 5;

/// HE-AAC is timed by its core, which has half the samples at half the rate.
pub fn format(config: &[u8]) -> Result<AudioFormat> {
    let mut bits = Bits::new(config);
    let mut object_type = bits.take(5)?;
    let sample_rate = rate(&mut bits)?;
    bits.skip(4); // Channels.
    if matches!(object_type, HE | HE_V2) {
        rate(&mut bits)?;
        object_type = bits.take(5)?;
    }
    if !(1..=4).contains(&object_type) {
        return Err(unsupported("a rare kind of AAC"));
    }
    let length = if bits.flag()? { 960 } else { 1024 };

    let dec_config = DecoderConfig {
        object_type_indication: MPEG4_AUDIO,
        stream_type: AUDIO_STREAM,
        dec_specific: Some(DecoderSpecific { raw: config.into(), ..DecoderSpecific::default() }),
        ..DecoderConfig::default()
    };
    let esds = Esds { es_desc: EsDescriptor { dec_config, ..EsDescriptor::default() } };
    Ok(AudioFormat::fixed(b"mp4a", sample_rate, encoded(&esds)?, length))
}

fn rate(bits: &mut Bits) -> Result<u32> {
    const SPELLED_OUT: u32 = 15;
    match bits.take(4)? {
        SPELLED_OUT => bits.take(24),
        index => RATES.get(index as usize).copied().ok_or_else(|| unsupported("an AAC rate")),
    }
}
