//! What a media playlist lists, and how that is spelled in names.

use std::fmt::{self, Display, Formatter};

/// One stream of a file at one quality, in one container.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Track {
    pub media: Media,
    pub container: Container,
}

/// What segments are wrapped in.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Container {
    #[default]
    Ts,
    Fmp4,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Media {
    Video(VideoQuality),
    Audio { stream_index: u32, quality: AudioQuality },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum VideoQuality {
    Copy,
    /// `burned_subtitle` is the stream index of a picture subtitle that is drawn on the video.
    H264 {
        height: u32,
        burned_subtitle: Option<u32>,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum AudioQuality {
    Copy,
    StereoAac,
}

const FMP4_SUFFIX: &str = "_fmp4";

impl Track {
    pub fn is_audio(self) -> bool {
        matches!(self.media, Media::Audio { .. })
    }

    pub fn encodes_video(self) -> bool {
        matches!(self.media, Media::Video(VideoQuality::H264 { .. }))
    }

    pub fn is_copied(self) -> bool {
        matches!(
            self.media,
            Media::Video(VideoQuality::Copy) | Media::Audio { quality: AudioQuality::Copy, .. }
        )
    }

    pub fn content_type(self) -> &'static str {
        match self.container {
            Container::Ts => "video/MP2T",
            Container::Fmp4 if self.is_audio() => "audio/mp4",
            Container::Fmp4 => "video/mp4",
        }
    }

    /// Reads what [`Display`] writes, such as `video_720p` or `audio_1_copy_fmp4`.
    pub fn parse(text: &str) -> Option<Self> {
        let (media, container) = match text.strip_suffix(FMP4_SUFFIX) {
            Some(media) => (media, Container::Fmp4),
            None => (text, Container::Ts),
        };
        Media::parse(media).map(|media| media.within(container))
    }
}

impl Container {
    pub(crate) fn segment_extension(self) -> &'static str {
        match self {
            Self::Ts => "ts",
            Self::Fmp4 => "m4s",
        }
    }
}

impl Media {
    pub fn within(self, container: Container) -> Track {
        Track { media: self, container }
    }

    fn parse(text: &str) -> Option<Self> {
        if let Some(quality) = text.strip_prefix("video_") {
            return VideoQuality::parse(quality).map(Self::Video);
        }
        let (stream_index, quality) = text.strip_prefix("audio_")?.split_once('_')?;
        let quality = [AudioQuality::Copy, AudioQuality::StereoAac]
            .into_iter()
            .find(|known| known.to_string() == quality)?;
        Some(Self::Audio { stream_index: stream_index.parse().ok()?, quality })
    }
}

impl VideoQuality {
    fn parse(text: &str) -> Option<Self> {
        if text == "copy" {
            return Some(Self::Copy);
        }
        let (height, burned_subtitle) = match text.split_once("_burn") {
            Some((height, subtitle)) => (height, Some(subtitle.parse().ok()?)),
            None => (text, None),
        };
        Some(Self::H264 { height: height.strip_suffix('p')?.parse().ok()?, burned_subtitle })
    }
}

impl Display for Track {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        let suffix = if self.container == Container::Fmp4 { FMP4_SUFFIX } else { "" };
        match self.media {
            Media::Video(quality) => write!(formatter, "video_{quality}{suffix}"),
            Media::Audio { stream_index, quality } => {
                write!(formatter, "audio_{stream_index}_{quality}{suffix}")
            }
        }
    }
}

impl Display for VideoQuality {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Copy => write!(formatter, "copy"),
            Self::H264 { height, burned_subtitle: None } => write!(formatter, "{height}p"),
            Self::H264 { height, burned_subtitle: Some(index) } => {
                write!(formatter, "{height}p_burn{index}")
            }
        }
    }
}

impl Display for AudioQuality {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Copy => "copy",
            Self::StereoAac => "192k",
        })
    }
}
