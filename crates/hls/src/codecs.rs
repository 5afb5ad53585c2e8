//! What can be done with a stream, judged by its codec and its file's container.

use playhouse_model::{MediaInfo, PictureFormat, Stream, StreamKind};

use crate::track::Container;

/// Whether the container normally lists its keyframes, so that finding them takes no time.
pub fn has_index(info: &MediaInfo) -> bool {
    matches!(info.container.as_str(), "mov" | "matroska")
}

pub fn picture(video: &Stream) -> PictureFormat {
    video.picture.unwrap_or_default()
}

/// Whether the video fits `container` as it is. AVI and the like are left out because they store
/// no presentation times, so copied B-frames would play out of order.
pub fn can_copy_video(info: &MediaInfo, container: Container) -> bool {
    let fits = |video: &Stream| match (video.codec.as_str(), container) {
        // MPEG-TS has no place for a rotation, so the picture would lie on its side.
        ("h264" | "hevc", Container::Ts) => picture(video).rotation == 0,
        ("h264" | "hevc", Container::Fmp4) => true,
        ("av1", Container::Fmp4) => has_index(info),
        _ => false,
    };
    matches!(info.container.as_str(), "mov" | "matroska" | "mpegts" | "flv")
        && info.video().is_some_and(fits)
}

/// The RFC 6381 name of audio that fits `container` as it is, and the most bits a second it takes.
pub fn copied_audio_codec<'a>(
    info: &MediaInfo,
    stream: &'a Stream,
    container: Container,
) -> Option<(&'a str, u64)> {
    let channels = u64::from(stream.channels.max(2));
    match (stream.codec.as_str(), container) {
        ("aac", _) => {
            Some((stream.codec_string.as_deref().unwrap_or("mp4a.40.2"), 160_000 * channels))
        }
        ("ac3", _) => Some(("ac-3", 640_000)),
        ("eac3", _) => Some(("ec-3", 1_536_000)),
        ("mp3", Container::Ts) => Some(("mp4a.40.34", 320_000)),
        ("dts", Container::Ts) => Some(("dtsc", 1_536_000)),
        ("opus", Container::Fmp4) if has_index(info) => Some(("opus", 128_000 * channels)),
        ("flac", Container::Fmp4) if has_index(info) => {
            Some(("flac", 16 * u64::from(stream.sample_rate.max(48_000)) * channels))
        }
        _ => None,
    }
}

pub fn picture_subtitles(info: &MediaInfo) -> impl Iterator<Item = &Stream> {
    info.streams_of(StreamKind::Subtitle).filter(|stream| {
        matches!(stream.codec.as_str(), "hdmv_pgs_subtitle" | "dvd_subtitle" | "dvb_subtitle")
    })
}
