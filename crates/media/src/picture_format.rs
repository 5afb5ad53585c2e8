//! Makes one `PictureFormat` of what a container and a codec each say about a video.

use playhouse_model::{DynamicRange, PictureFormat};

/// Transfer characteristics, as ITU-T H.273 numbers them.
const UNSPECIFIED: u64 = 2;
const BT2020_10_BIT: u64 = 14;
const PQ: u64 = 16;
const HLG: u64 = 18;

/// What one header says. `None` is what it leaves open.
#[derive(Default, Clone, Copy)]
pub struct Signalling {
    pub transfer: Option<u64>,
    pub pixel_aspect: Option<f64>,
    pub is_interlaced: Option<bool>,
}

impl Signalling {
    fn transfer(self) -> Option<u64> {
        self.transfer.filter(|&transfer| transfer != UNSPECIFIED)
    }
}

/// What a container holds on one video track.
pub struct Headers<'a> {
    pub codec: &'a str,
    pub codec_config: &'a [u8],
    pub container: Signalling,
    pub dolby_vision_config: Option<&'a [u8]>,
    pub frames_per_second: Option<f64>,
    pub clockwise_degrees: f64,
}

impl Headers<'_> {
    /// `None` if only the frames themselves can tell.
    pub fn picture_format(&self) -> Option<PictureFormat> {
        let progressive = Signalling { is_interlaced: Some(false), ..Signalling::default() };
        let codec = match self.codec {
            "h264" => crate::sequence_header::h264(self.codec_config)?,
            "hevc" => crate::sequence_header::hevc(self.codec_config)?,
            "av1" if self.container.transfer().is_none() && is_deep_av1(self.codec_config) => {
                return None;
            }
            "mpeg2video" => Signalling::default(),
            _ => progressive,
        };
        let range = match (self.dolby_vision_config, codec.transfer().or(self.container.transfer()))
        {
            (Some(&[_, _, profile, _, compatibility, ..]), _)
                if is_dolby_vision_only(profile >> 1, compatibility >> 4) =>
            {
                DynamicRange::DolbyVisionOnly
            }
            (_, Some(PQ)) => DynamicRange::Pq,
            (_, Some(HLG)) => DynamicRange::Hlg,
            // Broadcasts label HLG like this for old televisions, and correct it in the frames.
            (_, Some(BT2020_10_BIT)) => return None,
            _ => DynamicRange::Sdr,
        };
        Some(rounded(PictureFormat {
            frames_per_second: Some(self.frames_per_second?),
            pixel_aspect: self.container.pixel_aspect.or(codec.pixel_aspect),
            rotation: quarter_turn(self.clockwise_degrees),
            is_interlaced: self.container.is_interlaced.or(codec.is_interlaced)?,
            range,
        }))
    }
}

fn is_deep_av1(config: &[u8]) -> bool {
    const HIGH_BIT_DEPTH: u8 = 0x40;
    config.get(2).is_some_and(|flags| flags & HIGH_BIT_DEPTH != 0)
}

/// Profile 10 is AV1, which has the colours of profile 5 when it is compatible with nothing.
pub fn is_dolby_vision_only(profile: u8, compatibility: u8) -> bool {
    matches!((profile, compatibility), (5, _) | (10, 0))
}

/// `None` unless both are above zero.
pub fn ratio(numerator: f64, denominator: f64) -> Option<f64> {
    (numerator > 0.0 && denominator > 0.0).then(|| numerator / denominator)
}

pub fn quarter_turn(clockwise_degrees: f64) -> u16 {
    (clockwise_degrees / 90.0).round().rem_euclid(4.0) as u16 * 90
}

/// Drops the digits in which headers and ffprobe's fractions differ.
pub fn rounded(format: PictureFormat) -> PictureFormat {
    let round = |value: f64, steps: f64| (value * steps).round() / steps;
    let pixel_aspect = format.pixel_aspect.map(|ratio| round(ratio, 1e4));
    let frames_per_second = format.frames_per_second.map(|rate| round(rate, 1e3));
    PictureFormat {
        frames_per_second: frames_per_second.filter(|&rate| rate > 0.0),
        pixel_aspect: pixel_aspect.filter(|&ratio| ratio > 0.0 && ratio != 1.0),
        ..format
    }
}
