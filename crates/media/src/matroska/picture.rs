//! The format of a video track's picture.

use mkv_element::prelude::{TrackEntry, Video};
use playhouse_model::PictureFormat;

use crate::picture_format::{Headers, Signalling, ratio};

const INTERLACED: u64 = 1;
const PROGRESSIVE: u64 = 2;
const UNKNOWN_DISPLAY_UNIT: u64 = 4;

/// `None` if the headers leave something open.
pub fn format(track: &TrackEntry, video: &Video, codec: &str) -> Option<PictureFormat> {
    // Whether a projection turns the picture depends on the version of ffmpeg.
    if video.projection.is_some() {
        return None;
    }
    let dolby_vision = track
        .block_addition_mapping
        .iter()
        .find(|mapping| matches!(&mapping.block_add_id_type.to_be_bytes()[4..], b"dvcC" | b"dvvC"));
    let headers = Headers {
        codec,
        codec_config: track.codec_private.as_deref().unwrap_or_default(),
        container: Signalling {
            transfer: video.colour.as_ref().map(|colour| *colour.transfer_characteristics),
            pixel_aspect: pixel_aspect(video),
            is_interlaced: match *video.flag_interlaced {
                INTERLACED => Some(true),
                PROGRESSIVE => Some(false),
                _ => None,
            },
        },
        dolby_vision_config: dolby_vision.and_then(|it| it.block_add_id_extra_data.as_deref()),
        frames_per_second: ratio(1e9, *track.default_duration.as_deref()? as f64),
        clockwise_degrees: 0.0,
    };
    headers.picture_format()
}

fn pixel_aspect(video: &Video) -> Option<f64> {
    let (width, height) = (*video.pixel_width as f64, *video.pixel_height as f64);
    let shown_width = video.display_width.as_deref().map_or(width, |&shown| shown as f64);
    let shown_height = video.display_height.as_deref().map_or(height, |&shown| shown as f64);
    ratio(shown_width * height, shown_height * width)
        .filter(|_| *video.display_unit < UNKNOWN_DISPLAY_UNIT)
}
