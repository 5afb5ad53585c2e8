//! The format of a video track's picture.

use mp4_atom::{Pasp, Visual};
use playhouse_model::PictureFormat;

use super::atoms::Atoms;
use super::timeline;
use super::track::Track;
use crate::picture_format::{Headers, Signalling, ratio};
use crate::source::{Oddity, Source};

/// `fields` and `atoms` are those of the track's sample entry.
pub fn format(
    source: &mut Source,
    track: &Track,
    codec: &str,
    fields: &Visual,
    atoms: &Atoms,
) -> Result<PictureFormat, Oddity> {
    let mut first_of = |kinds: &[&[u8; 4]]| {
        let found = kinds.iter().find_map(|kind| atoms.find(kind));
        found.map(|body| source.read(body).map(<[u8]>::to_vec)).transpose()
    };
    let codec_config = first_of(&[b"avcC", b"hvcC", b"av1C", b"vpcC"])?.unwrap_or_default();
    let dolby_vision_config = first_of(&[b"dvcC", b"dvvC"])?;
    let field_count = first_of(&[b"fiel"])?.and_then(|fiel| fiel.first().copied());
    let transfer = match first_of(&[b"colr"])?.as_deref() {
        Some(&[b'n', b'c', b'l', _, _, _, high, low, ..]) => Some(u16::from_be_bytes([high, low])),
        _ if codec == "vp9" => {
            const TRANSFER_IN_VPCC: usize = 8;
            codec_config.get(TRANSFER_IN_VPCC).map(|&transfer| transfer.into())
        }
        _ => None,
    };
    let pixel_aspect = match atoms.optional::<Pasp>(source)? {
        Some(spacing) => ratio(spacing.h_spacing.into(), spacing.v_spacing.into()),
        None => stretch(track, fields),
    };
    let (samples, ticks) = timeline::totals(source, track)?;
    let matrix = &track.header.matrix;
    let headers = Headers {
        codec,
        codec_config: &codec_config,
        container: Signalling {
            transfer: transfer.map(u64::from),
            pixel_aspect,
            is_interlaced: field_count.map(|count| count == 2),
        },
        dolby_vision_config: dolby_vision_config.as_deref(),
        frames_per_second: ratio(samples as f64 * f64::from(track.timescale()), ticks as f64),
        clockwise_degrees: f64::from(matrix.b).atan2(matrix.a.into()).to_degrees(),
    };
    headers.picture_format().ok_or(Oddity::Unsupported("a picture that no header describes"))
}

/// The pixel aspect of a track that is shown at another size than it is coded.
fn stretch(track: &Track, coded: &Visual) -> Option<f64> {
    let (width, height) = (track.header.width.integer(), track.header.height.integer());
    ratio(f64::from(width) * f64::from(coded.height), f64::from(height) * f64::from(coded.width))
        .filter(|_| (width, height) != (coded.width, coded.height))
}
