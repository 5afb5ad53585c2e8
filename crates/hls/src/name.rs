//! The file names under a stream's address. They are the ones Ister uses.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Name {
    Master,
    Playlist(Track),
    Segment(Track, usize),
}

/// One stream of a file at one quality: what a media playlist lists.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Track {
    Video(VideoQuality),
    Audio { stream_index: u32, quality: AudioQuality },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum VideoQuality {
    Copy,
    H264 { height: u32 },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum AudioQuality {
    Copy,
    StereoAac,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("There is no playlist or segment named {0:?}.")]
pub struct UnknownName(String);

impl Track {
    pub fn encodes_video(self) -> bool {
        matches!(self, Self::Video(VideoQuality::H264 { .. }))
    }

    fn parse(text: &str) -> Option<Self> {
        if let Some(quality) = text.strip_prefix("video_") {
            return Some(Self::Video(match quality {
                "copy" => VideoQuality::Copy,
                _ => VideoQuality::H264 { height: quality.strip_suffix('p')?.parse().ok()? },
            }));
        }
        let (stream_index, quality) = text.strip_prefix("audio_")?.split_once('_')?;
        let quality = [AudioQuality::Copy, AudioQuality::StereoAac]
            .into_iter()
            .find(|known| known.to_string() == quality)?;
        Some(Self::Audio { stream_index: stream_index.parse().ok()?, quality })
    }
}

impl Name {
    fn parse(text: &str) -> Option<Self> {
        if text == "master.m3u8" {
            return Some(Self::Master);
        }
        if let Some(track) = text.strip_prefix("stream_") {
            return Track::parse(track.strip_suffix(".m3u8")?).map(Self::Playlist);
        }
        let (track, number) = text.strip_prefix("seg_")?.strip_suffix(".ts")?.rsplit_once('_')?;
        Some(Self::Segment(Track::parse(track)?, number.parse().ok()?))
    }

    /// The address relative to a playlist. `query` is already URL-encoded and may be empty.
    pub(crate) fn uri(self, query: &str) -> String {
        if query.is_empty() { self.to_string() } else { format!("{self}?{query}") }
    }
}

impl FromStr for Name {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        Self::parse(text).ok_or_else(|| UnknownName(text.to_owned()))
    }
}

impl Display for Name {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Master => write!(formatter, "master.m3u8"),
            Self::Playlist(track) => write!(formatter, "stream_{track}.m3u8"),
            Self::Segment(track, number) => write!(formatter, "seg_{track}_{number:05}.ts"),
        }
    }
}

impl Display for Track {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Video(VideoQuality::Copy) => write!(formatter, "video_copy"),
            Self::Video(VideoQuality::H264 { height }) => write!(formatter, "video_{height}p"),
            Self::Audio { stream_index, quality } => {
                write!(formatter, "audio_{stream_index}_{quality}")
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn isters_names_survive_a_round_trip() {
        for text in [
            "master.m3u8",
            "stream_video_copy.m3u8",
            "stream_video_720p.m3u8",
            "stream_audio_2_192k.m3u8",
            "seg_video_480p_00012.ts",
            "seg_audio_1_copy_123456.ts",
        ] {
            assert_eq!(text.parse::<Name>().unwrap().to_string(), text);
        }
    }

    #[test]
    fn other_names_are_refused() {
        for text in [
            "",
            "../master.m3u8",
            "stream_video_720.m3u8",
            "stream_audio_1_64k.m3u8",
            "seg_video_copy.ts",
            "seg_video_copy_-1.ts",
        ] {
            assert!(text.parse::<Name>().is_err(), "{text}");
        }
    }
}
