//! The file names beside a master playlist that stand for subtitles and their fonts.

use std::fmt;

use playhouse_model::StreamId;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Name {
    WebVttPlaylist(StreamId),
    /// The cues of the part with this index.
    WebVttSegment(StreamId, usize),
    SrtPlaylist(StreamId),
    Srt(StreamId),
    WebVtt(StreamId),
    Ass(StreamId),
    FontList,
    /// The attachment with this stream index.
    Font(u32),
}

impl Name {
    pub fn parse(name: &str) -> Option<Self> {
        let (stem, extension) = name.split_once('.').unwrap_or((name, ""));
        let words: Vec<&str> = stem.split('_').collect();
        let parsed = match (&words[..], extension) {
            (["stream", "sub", id, "webvtt"], "m3u8") => Self::WebVttPlaylist(id.parse().ok()?),
            (["stream", "sub", id, "srt"], "m3u8") => Self::SrtPlaylist(id.parse().ok()?),
            (["seg", "sub", id, part], "vtt") => {
                Self::WebVttSegment(id.parse().ok()?, part.parse().ok()?)
            }
            (["sub", id], "srt") => Self::Srt(id.parse().ok()?),
            (["sub", id], "vtt") => Self::WebVtt(id.parse().ok()?),
            (["sub", id], "ass") => Self::Ass(id.parse().ok()?),
            (["fonts"], "json") => Self::FontList,
            (["font", index], "") => Self::Font(index.parse().ok()?),
            _ => return None,
        };
        Some(parsed)
    }
}

impl fmt::Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WebVttPlaylist(id) => write!(formatter, "stream_sub_{id}_webvtt.m3u8"),
            Self::WebVttSegment(id, part) => write!(formatter, "seg_sub_{id}_{part:05}.vtt"),
            Self::SrtPlaylist(id) => write!(formatter, "stream_sub_{id}_srt.m3u8"),
            Self::Srt(id) => write!(formatter, "sub_{id}.srt"),
            Self::WebVtt(id) => write!(formatter, "sub_{id}.vtt"),
            Self::Ass(id) => write!(formatter, "sub_{id}.ass"),
            Self::FontList => write!(formatter, "fonts.json"),
            Self::Font(index) => write!(formatter, "font_{index}"),
        }
    }
}
