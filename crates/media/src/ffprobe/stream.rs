//! One stream in ffprobe's report.

use playhouse_model::{DynamicRange, PictureFormat, Stream, StreamKind};
use serde::Deserialize;

use super::{Tags, whole_milliseconds};
use crate::codec_string;
use crate::matroska::tagged_duration_ms;
use crate::picture_format::{is_dolby_vision_only, quarter_turn, ratio, rounded};
use crate::probe::{UNKNOWN_CODEC, known_language};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ReportedStream {
    pub index: u32,
    pub codec_type: String,
    codec_name: Option<String>,
    codec_tag_string: String,
    profile: String,
    level: i32,
    pix_fmt: String,
    width: u32,
    height: u32,
    channels: u32,
    sample_rate: String,
    duration: String,
    avg_frame_rate: String,
    r_frame_rate: String,
    sample_aspect_ratio: String,
    field_order: String,
    color_transfer: String,
    side_data_list: Vec<SideData>,
    pub disposition: Disposition,
    pub tags: Tags,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Disposition {
    default: u8,
    forced: u8,
    pub attached_pic: u8,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct SideData {
    /// Anticlockwise.
    rotation: Option<f64>,
    dv_profile: u8,
    dv_bl_signal_compatibility_id: u8,
}

impl ReportedStream {
    pub fn describe(self, is_matroska: bool) -> Stream {
        let kind = match &*self.codec_type {
            "video" => StreamKind::Video,
            "audio" => StreamKind::Audio,
            "subtitle" => StreamKind::Subtitle,
            "data" => StreamKind::Data,
            "attachment" => StreamKind::Attachment,
            _ => StreamKind::Unknown,
        };
        // Subtitles can have a size too.
        let (width, height) =
            if kind == StreamKind::Video { (self.width, self.height) } else { (0, 0) };
        // Matroska has only a tag for it; ffprobe's own figure is that of the whole file.
        let duration_ms = if is_matroska {
            self.tags.0.iter().find_map(|(name, value)| tagged_duration_ms(name, value))
        } else {
            whole_milliseconds(&self.duration).try_into().ok()
        };
        let is_played = matches!(kind, StreamKind::Video | StreamKind::Audio);
        Stream {
            sample_rate: self.sample_rate.parse().unwrap_or(0),
            duration_ms: duration_ms.filter(|&duration| is_played && duration > 0),
            picture: (kind == StreamKind::Video).then(|| self.picture_format()),
            index: self.index,
            kind,
            codec_string: self.codec_string(),
            codec: self.codec_name.unwrap_or_else(|| UNKNOWN_CODEC.into()),
            is_labelled_hev1: self.codec_tag_string == "hev1",
            width,
            height,
            channels: self.channels,
            language: self.tags.get("language").as_deref().and_then(known_language),
            // MP4 calls a track's title its name.
            title: self.tags.get("title").or_else(|| self.tags.get("name")),
            is_default: self.disposition.default != 0,
            is_forced: self.disposition.forced != 0,
        }
    }

    fn picture_format(&self) -> PictureFormat {
        let side_data = || self.side_data_list.iter();
        let needs_dolby = side_data()
            .any(|data| is_dolby_vision_only(data.dv_profile, data.dv_bl_signal_compatibility_id));
        rounded(PictureFormat {
            frames_per_second: fraction(&self.avg_frame_rate).or(fraction(&self.r_frame_rate)),
            pixel_aspect: fraction(&self.sample_aspect_ratio),
            rotation: quarter_turn(-side_data().find_map(|data| data.rotation).unwrap_or(0.0)),
            is_interlaced: matches!(&*self.field_order, "tt" | "bb" | "tb" | "bt"),
            range: match &*self.color_transfer {
                _ if needs_dolby => DynamicRange::DolbyVisionOnly,
                "smpte2084" => DynamicRange::Pq,
                "arib-std-b67" => DynamicRange::Hlg,
                _ => DynamicRange::Sdr,
            },
        })
    }

    /// Tags give a picture a type; Matroska goes by the name of the attachment.
    pub fn is_front_cover(&self) -> bool {
        self.tags.get("comment").is_some_and(|kind| kind == "Cover (front)")
            || self.tags.get("filename").is_some_and(|name| name.starts_with("cover."))
    }

    /// ffprobe reports neither tiers nor constraint flags, so these are the usual ones.
    fn codec_string(&self) -> Option<String> {
        const PROGRESSIVE_FRAMES: &[u8] = &[0x90];
        let level = u8::try_from(self.level).ok();
        let hevc = |profile, compatibility| {
            Some(codec_string::hevc(profile, compatibility, false, level?, PROGRESSIVE_FRAMES))
        };
        let bit_depth = match &self.pix_fmt {
            format if format.ends_with("10le") => 10,
            format if format.ends_with("12le") => 12,
            _ => 8,
        };
        Some(match (self.codec_name.as_deref()?, &*self.profile) {
            ("h264", "Baseline") => codec_string::h264(66, 0, level?),
            ("h264", "Constrained Baseline") => codec_string::h264(66, 0xc0, level?),
            ("h264", "Main") => codec_string::h264(77, 0x40, level?),
            ("h264", "High") => codec_string::h264(100, 0, level?),
            ("h264", "High 10") => codec_string::h264(110, 0, level?),
            ("h264", "High 4:2:2") => codec_string::h264(122, 0, level?),
            ("h264", "High 4:4:4 Predictive") => codec_string::h264(244, 0, level?),
            ("hevc", "Main") => hevc(1, 0b110)?,
            ("hevc", "Main 10") => hevc(2, 0b100)?,
            ("hevc", "Rext") => hevc(4, 0b10000)?,
            ("av1", "Main") => codec_string::av1(0, level?, false, bit_depth),
            ("av1", "High") => codec_string::av1(1, level?, false, bit_depth),
            ("av1", "Professional") => codec_string::av1(2, level?, false, bit_depth),
            ("vp9", profile) => {
                let profile = profile.strip_prefix("Profile ")?.parse().ok()?;
                codec_string::vp9(profile, bit_depth, self.width, self.height)
            }
            ("aac", "Main") => codec_string::aac(1),
            ("aac", "LC") => codec_string::aac(2),
            ("aac", "HE-AAC") => codec_string::aac(5),
            ("aac", "HE-AACv2") => codec_string::aac(29),
            ("aac", "xHE-AAC") => codec_string::aac(42),
            (codec, _) => codec_string::plain(codec)?,
        })
    }
}

/// Reads `30000/1001` or `4:3`.
fn fraction(text: &str) -> Option<f64> {
    let (numerator, denominator) = text.split_once(['/', ':'])?;
    ratio(numerator.parse().ok()?, denominator.parse().ok()?)
}
