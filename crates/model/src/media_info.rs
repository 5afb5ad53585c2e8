//! What a probe finds in a video or audio file. Stored with the file as JSON.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "sql", derive(crate::sql::Bind, crate::sql::Read))]
#[cfg_attr(feature = "sql", diesel(sql_type = crate::sql::Text))]
pub struct MediaInfo {
    /// The name of ffmpeg's demuxer for the file, such as `matroska`, `mov` or `mpegts`.
    pub container: String,
    pub duration_ms: u64,
    /// The file's earliest timestamp. Positions in a player count from here.
    pub start_ms: i64,
    pub streams: Vec<Stream>,
    pub chapters: Vec<ChapterMark>,
}

impl MediaInfo {
    pub fn streams_of(&self, kind: StreamKind) -> impl Iterator<Item = &Stream> {
        self.streams.iter().filter(move |stream| stream.kind == kind)
    }

    pub fn video(&self) -> Option<&Stream> {
        self.streams_of(StreamKind::Video).next()
    }
}

/// One stream, numbered and named as ffprobe does. Attached pictures are left out.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Stream {
    pub index: u32,
    pub kind: StreamKind,
    pub codec: String,
    /// The codec as RFC 6381 spells it, such as `avc1.640028`.
    pub codec_string: Option<String>,
    /// Zero unless the stream is video.
    pub width: u32,
    pub height: u32,
    /// Zero unless the stream is audio.
    pub channels: u32,
    pub language: Option<String>,
    pub title: Option<String>,
    pub is_default: bool,
    pub is_forced: bool,
}

word_enum! {
    #[derive(Default)]
    pub enum StreamKind {
        Video,
        Audio,
        Subtitle,
        Data,
        Attachment,
        #[default]
        Unknown,
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChapterMark {
    pub start_ms: u64,
    pub title: Option<String>,
}

json_column!(MediaInfo);
