//! MP4 describes a stream once, in its header. In MPEG-TS the frames must describe themselves.

use crate::mp4;

/// The fixed fields of a sample entry, which its boxes follow.
const VIDEO_FIELD_BYTES: usize = 78;
const AUDIO_FIELD_BYTES: usize = 28;

const START_CODE: [u8; 4] = [0, 0, 0, 1];
const ADTS_HEADER_BYTES: usize = 7;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Codec {
    H264,
    Hevc,
    Aac,
    Ac3,
    Eac3,
}

#[derive(Debug)]
pub struct Framing {
    pub codec: Codec,
    style: Style,
}

#[derive(Debug)]
enum Style {
    /// Video, whose units have start codes in place of lengths.
    AnnexB {
        length_bytes: usize,
        parameter_sets: Vec<u8>,
    },
    /// AAC, with a header on each frame.
    Adts {
        object_type: u8,
        rate_index: u8,
        channels: u8,
    },
    Unchanged,
}

impl Framing {
    pub fn of(kind: &[u8; 4], entry: &[u8]) -> Option<Self> {
        let child = |after: usize, kind| mp4::find(entry.get(after..)?, &[kind]);
        let (codec, style) = match kind {
            b"avc1" | b"avc3" => (Codec::H264, h264(child(VIDEO_FIELD_BYTES, b"avcC")?)?),
            b"hvc1" | b"hev1" => (Codec::Hevc, hevc(child(VIDEO_FIELD_BYTES, b"hvcC")?)?),
            b"mp4a" => (Codec::Aac, aac(aac_configuration(child(AUDIO_FIELD_BYTES, b"esds")?)?)?),
            b"ac-3" => (Codec::Ac3, Style::Unchanged),
            b"ec-3" => (Codec::Eac3, Style::Unchanged),
            _ => return None,
        };
        Some(Self { codec, style })
    }

    /// Appends `sample` to `frame` as MPEG-TS carries it. `None` if it is damaged.
    pub fn wrap(&self, mut sample: &[u8], is_keyframe: bool, frame: &mut Vec<u8>) -> Option<()> {
        match self.style {
            Style::AnnexB { length_bytes, ref parameter_sets } => {
                // Players find the start of a frame by this unit, which must come first and once.
                let (delimiter, type_bits): (&[u8], u8) = match self.codec {
                    Codec::H264 => (&[0x09, 0xf0], 0x1f),
                    _ => (&[0x46, 0x01, 0x50], 0x7e),
                };
                push_unit(frame, delimiter);
                if is_keyframe {
                    frame.extend_from_slice(parameter_sets);
                }
                while !sample.is_empty() {
                    let unit = split_unit(&mut sample, length_bytes)?;
                    if unit.first().is_some_and(|head| head & type_bits != delimiter[0]) {
                        push_unit(frame, unit);
                    }
                }
            }
            Style::Adts { object_type, rate_index, channels } => {
                let length = Some(ADTS_HEADER_BYTES + sample.len()).filter(|&it| it < 1 << 13)?;
                frame.extend([
                    0xff,
                    0xf1,
                    (object_type - 1) << 6 | rate_index << 2 | channels >> 2,
                ]);
                frame.extend([channels << 6 | (length >> 11) as u8, (length >> 3) as u8]);
                frame.extend([(length << 5) as u8 | 0x1f, 0xfc]);
                frame.extend_from_slice(sample);
            }
            Style::Unchanged => frame.extend_from_slice(sample),
        }
        Some(())
    }
}

fn push_unit(frame: &mut Vec<u8>, unit: &[u8]) {
    frame.extend(START_CODE);
    frame.extend_from_slice(unit);
}

fn split_number(bytes: &mut &[u8], width: usize) -> Option<usize> {
    Some(bytes.split_off(..width)?.iter().fold(0, |number, &byte| number << 8 | usize::from(byte)))
}

/// Takes a unit that follows its length off `bytes`.
fn split_unit<'a>(bytes: &mut &'a [u8], length_bytes: usize) -> Option<&'a [u8]> {
    let length = split_number(bytes, length_bytes)?;
    bytes.split_off(..length)
}

/// Reads an `AVCDecoderConfigurationRecord` (ISO/IEC 14496-15).
fn h264(record: &[u8]) -> Option<Style> {
    let (mut rest, mut parameter_sets) = (record.get(4..)?, Vec::new());
    let length_bytes = (split_number(&mut rest, 1)? & 3) + 1;
    // Sequence parameter sets, then picture parameter sets.
    for count_bits in [0x1f, 0xff] {
        for _ in 0..split_number(&mut rest, 1)? & count_bits {
            push_unit(&mut parameter_sets, split_unit(&mut rest, 2)?);
        }
    }
    Some(Style::AnnexB { length_bytes, parameter_sets })
}

/// Reads an `HEVCDecoderConfigurationRecord` (ISO/IEC 14496-15).
fn hevc(record: &[u8]) -> Option<Style> {
    let (mut rest, mut parameter_sets) = (record.get(21..)?, Vec::new());
    let length_bytes = (split_number(&mut rest, 1)? & 3) + 1;
    for _ in 0..split_number(&mut rest, 1)? {
        let _unit_type = split_number(&mut rest, 1)?;
        for _ in 0..split_number(&mut rest, 2)? {
            push_unit(&mut parameter_sets, split_unit(&mut rest, 2)?);
        }
    }
    Some(Style::AnnexB { length_bytes, parameter_sets })
}

/// Finds the `AudioSpecificConfig` among the nested descriptors of ISO/IEC 14496-1.
fn aac_configuration(esds: &[u8]) -> Option<&[u8]> {
    const MPEG4_AUDIO: u8 = 0x40;

    let [_, _, 0, rest @ ..] = descriptor(esds.get(4..)?, 3)? else { return None };
    let decoder = descriptor(rest, 4).filter(|body| body.first() == Some(&MPEG4_AUDIO))?;
    descriptor(decoder.get(13..)?, 5)
}

/// What follows the tag and the length, whose last byte is the one without the top bit.
fn descriptor(bytes: &[u8], tag: u8) -> Option<&[u8]> {
    let rest = bytes.strip_prefix(&[tag])?;
    rest.get(rest.iter().position(|byte| byte & 0x80 == 0)? + 1..)
}

/// `None` for what the few bits of ADTS cannot say, such as a custom layout of channels.
fn aac(configuration: &[u8]) -> Option<Style> {
    const HIGH_EFFICIENCY: [u8; 2] = [5, 29];

    let third = configuration.get(2).copied().unwrap_or(0);
    let &[first, second] = configuration.first_chunk()?;
    let (rate_index, channels) = ((first & 7) << 1 | second >> 7, second >> 3 & 0xf);
    // ADTS names only the core of HE-AAC, and decoders find the rest in the frames.
    let is_extended = HIGH_EFFICIENCY.contains(&(first >> 3));
    let object_type = if is_extended { third >> 2 & 0x1f } else { first >> 3 };
    let fits = (1..=4).contains(&object_type) && rate_index < 13 && (1..=7).contains(&channels);
    fits.then_some(Style::Adts { object_type, rate_index, channels })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wrapped(codec: Codec, style: Style, sample: &[u8]) -> Option<Vec<u8>> {
        let mut frame = Vec::new();
        Framing { codec, style }.wrap(sample, true, &mut frame).map(|()| frame)
    }

    #[test]
    fn a_keyframe_gets_one_delimiter_and_the_parameter_sets() {
        let style = || h264(&[1, 0, 0, 0, 0xfd, 0xe1, 0, 1, 0x67, 1, 0, 1, 0x68]).unwrap();
        let frame = wrapped(Codec::H264, style(), &[0, 2, 0x09, 0x10, 0, 2, 0x65, 7]).unwrap();
        let units: [&[u8]; 5] = [&[], &[0x09, 0xf0], &[0x67], &[0x68], &[0x65, 7]];
        assert_eq!(frame, units.join(START_CODE.as_slice()));
        assert_eq!(wrapped(Codec::H264, style(), &[0, 3, 0x65]), None);
    }

    #[test]
    fn he_aac_is_announced_by_its_core_and_custom_layouts_are_left_to_ffmpeg() {
        let stereo_with_a_core_of_24_khz = aac(&[0x2b, 0x11, 0x88, 0]).unwrap();
        let frame = wrapped(Codec::Aac, stereo_with_a_core_of_24_khz, &[9]).unwrap();
        assert_eq!(frame, [0xff, 0xf1, 0x58, 0x80, 0x01, 0x1f, 0xfc, 9]);
        assert!(aac(&[0x11, 0x80]).is_none());
    }
}
