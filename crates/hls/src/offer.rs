//! Which streams can be copied, and which tracks a master playlist pairs up.

use playhouse_model::{MediaInfo, Stream, StreamKind};

use crate::ladder::ladder;
use crate::name::{AudioQuality, VideoQuality};
use crate::parts::Parts;

/// What a player asked to be offered.
#[derive(Debug, Clone, Copy)]
pub struct Offer {
    /// Copied audio, and copied video if `copy_video` allows it.
    pub direct: bool,
    pub transcode: bool,
    /// Whether the video can be copied and its keyframes are known.
    pub copy_video: bool,
}

impl Offer {
    /// Pairs of video and audio quality, best first. Never empty.
    pub(crate) fn video_variants(self, parts: &Parts) -> Vec<(VideoQuality, AudioQuality)> {
        let info = parts.first();
        let audio = self.audio_qualities(parts, info.streams_of(StreamKind::Audio));
        let mut rungs = (info.video().into_iter().flat_map(ladder))
            .map(|rung| VideoQuality::H264 { height: rung.height });
        let mut variants = Vec::new();
        if self.direct && self.copy_video {
            variants.extend(audio.iter().map(|&audio| (VideoQuality::Copy, audio)));
        }
        if self.transcode {
            variants.extend(rungs.map(|video| (video, AudioQuality::StereoAac)));
        } else if variants.is_empty() {
            variants.extend(rungs.next().map(|video| (video, audio[0])));
        }
        variants
    }

    /// The qualities in which to offer `streams`, best first. Never empty.
    pub(crate) fn audio_qualities<'a>(
        self,
        parts: &Parts,
        streams: impl IntoIterator<Item = &'a Stream>,
    ) -> &'static [AudioQuality] {
        let copy =
            self.direct && streams.into_iter().any(|audio| parts.can_copy_audio(audio.index));
        match (copy, self.transcode) {
            (true, true) => &[AudioQuality::Copy, AudioQuality::StereoAac],
            (true, false) => &[AudioQuality::Copy],
            (false, _) => &[AudioQuality::StereoAac],
        }
    }
}

/// Whether the video fits MPEG-TS as it is. AVI and the like are left out because they store
/// no presentation times, so copied B-frames would play out of order.
pub(crate) fn can_copy_video(info: &MediaInfo) -> bool {
    matches!(info.container.as_str(), "mov" | "matroska" | "mpegts" | "flv")
        && info.video().is_some_and(|video| matches!(video.codec.as_str(), "h264" | "hevc"))
}

/// Whether the container normally lists its keyframes, so that finding them takes no time.
pub fn has_index(info: &MediaInfo) -> bool {
    matches!(info.container.as_str(), "mov" | "matroska")
}

/// The RFC 6381 name of audio that fits MPEG-TS as it is, and the most bits a second it takes.
pub(crate) fn copied_audio_codec(stream: &Stream) -> Option<(&str, u64)> {
    let aac_bitrate = 160_000 * u64::from(stream.channels.max(2));
    match stream.codec.as_str() {
        "aac" => Some((stream.codec_string.as_deref().unwrap_or("mp4a.40.2"), aac_bitrate)),
        "mp3" => Some(("mp4a.40.34", 320_000)),
        "ac3" => Some(("ac-3", 640_000)),
        "eac3" => Some(("ec-3", 1_536_000)),
        "dts" => Some(("dtsc", 1_536_000)),
        _ => None,
    }
}
