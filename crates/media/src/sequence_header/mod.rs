//! What the sequence parameter set (SPS) of H.264 or HEVC says about the picture.

mod hevc;

use std::borrow::Cow;

use h264_reader::nal::sps::{FrameMbsFlags, SeqParameterSet};
use h264_reader::rbsp::{BitReader, decode_nal};
use mp4_atom::{Atom, Hvcc};

use crate::picture_format::{Signalling, ratio};

/// Reads the first SPS of an `avcC` record.
pub fn h264(record: &[u8]) -> Option<Signalling> {
    let [_, _, _, _, _, _count, high, low, units @ ..] = record else { return None };
    let unit = units.get(..u16::from_be_bytes([*high, *low]).into())?;
    let sps = SeqParameterSet::from_bits(BitReader::new(&*payload(unit)?)).ok()?;
    let usability = sps.vui_parameters.as_ref();
    let colour =
        usability.and_then(|vui| vui.video_signal_type.as_ref()?.colour_description.as_ref());
    let aspect = usability.and_then(|vui| vui.aspect_ratio_info.as_ref()?.get());
    Some(Signalling {
        transfer: colour.map(|colour| colour.transfer_characteristics.into()),
        pixel_aspect: aspect.and_then(|(width, height)| ratio(width.into(), height.into())),
        // A stream that may use fields need not do so.
        is_interlaced: matches!(sps.frame_mbs_flags, FrameMbsFlags::Frames).then_some(false),
    })
}

/// Reads the first SPS of an `hvcC` record.
pub fn hevc(mut record: &[u8]) -> Option<Signalling> {
    const SPS: u8 = 33;
    let config = Hvcc::decode_body(&mut record).ok()?;
    let unit = config.arrays.iter().find(|array| array.nal_unit_type == SPS)?.nalus.first()?;
    // The header is a byte longer than that of H.264, which is what gets skipped.
    hevc::read(&payload(unit.get(1..)?)?)
}

/// What follows the unit's first byte, without escapes.
fn payload(unit: &[u8]) -> Option<Cow<'_, [u8]>> {
    // The library panics on an empty unit.
    if unit.is_empty() { None } else { decode_nal(unit).ok() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing;

    /// What the SPS says in a video that was encoded with these options.
    fn signalling(options: &str, atom: &[u8], read: fn(&[u8]) -> Option<Signalling>) -> Signalling {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("video.mp4");
        let options = format!("-t 0.3 -an {options},setparams=color_trc=smpte2084");
        testing::video(&path, 1, &options.split(' ').collect::<Vec<_>>());
        let file = std::fs::read(path).unwrap();
        let at = file.windows(4).rposition(|name| name == atom).unwrap();
        let size = u32::from_be_bytes(*file[at - 4..].first_chunk().unwrap());
        let mut record = file[at + 4..at - 4 + size as usize].to_vec();
        let signalling = read(&record).unwrap();
        // No damage makes the reader panic.
        for bit in 0..record.len().min(150) * 8 {
            record[bit / 8] ^= 1 << (bit % 8);
            read(&record);
            record[bit / 8] ^= 1 << (bit % 8);
        }
        signalling
    }

    #[test]
    fn the_transfer_and_pixel_aspect_are_found_without_the_container() {
        let x265 = "-c:v libx265 -preset ultrafast -x265-params log-level=none:info=0";
        let layered = format!("{x265}:temporal-layers=1:scaling-list=default -vf setsar=3/2");
        for (found, aspect) in [
            (signalling("-vf setsar=3/2", b"avcC", h264), 1.5),
            (signalling(&layered, b"hvcC", hevc), 1.5),
            (signalling(&format!("{x265} -vf setsar=5/4"), b"hvcC", hevc), 1.25),
        ] {
            assert_eq!((found.transfer, found.pixel_aspect), (Some(16), Some(aspect)));
            assert_eq!(found.is_interlaced, Some(false));
        }
    }
}
