//! The file names under a stream's address. Those of MPEG-TS are the ones Ister uses.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use crate::track::{Container, Track};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Name {
    Master,
    Playlist(Track),
    /// What the segments of one part need in front of them in fragmented MP4.
    Init {
        track: Track,
        part: usize,
    },
    Segment(Track, usize),
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("There is no playlist or segment named {0:?}.")]
pub struct UnknownName(String);

impl Name {
    fn parse(text: &str) -> Option<Self> {
        if text == "master.m3u8" {
            return Some(Self::Master);
        }
        let (stem, extension) = text.rsplit_once('.')?;
        let (kind, rest) = stem.split_once('_')?;
        if (kind, extension) == ("stream", "m3u8") {
            return Track::parse(rest).map(Self::Playlist);
        }
        let (track, number) = rest.rsplit_once('_')?;
        let (track, number) = (Track::parse(track)?, number.parse().ok()?);
        match kind {
            "seg" if extension == track.container.segment_extension() => {
                Some(Self::Segment(track, number))
            }
            "init" if extension == "mp4" && track.container == Container::Fmp4 => {
                Some(Self::Init { track, part: number })
            }
            _ => None,
        }
    }

    pub(crate) fn uri(self, query: &str) -> String {
        sibling_uri(self, query)
    }
}

/// The address relative to a playlist. `query` is already URL-encoded and may be empty.
pub(crate) fn sibling_uri(name: impl Display, query: &str) -> String {
    if query.is_empty() { name.to_string() } else { format!("{name}?{query}") }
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
            Self::Init { track, part } => write!(formatter, "init_{track}_{part}.mp4"),
            Self::Segment(track, number) => {
                write!(formatter, "seg_{track}_{number:05}.{}", track.container.segment_extension())
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_survive_a_round_trip() {
        for text in [
            "master.m3u8",
            "stream_video_copy.m3u8",
            "stream_video_720p.m3u8",
            "stream_audio_2_192k.m3u8",
            "seg_video_480p_00012.ts",
            "seg_audio_1_copy_123456.ts",
            "stream_video_720p_burn3_fmp4.m3u8",
            "init_audio_1_copy_fmp4_0.mp4",
            "seg_video_copy_fmp4_00012.m4s",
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
            "seg_video_copy_00000.m4s",
            "init_video_copy_0.mp4",
            "stream_video_copy_burn3.m3u8",
        ] {
            assert!(text.parse::<Name>().is_err(), "{text}");
        }
    }
}
