//! What a probe finds in a video or audio file. Stored with the file as JSON.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct MediaInfo {
    pub duration_ms: u64,
    pub streams: Vec<Stream>,
}

/// One stream, numbered and named as ffprobe does. Attached pictures are left out.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Stream {
    pub index: u32,
    pub kind: StreamKind,
    pub codec: String,
    /// Zero unless the stream is video.
    pub width: u32,
    pub height: u32,
    pub language: Option<String>,
    pub title: Option<String>,
}

word_enum! {
    pub enum StreamKind {
        Video,
        Audio,
        Subtitle,
        Data,
        Attachment,
        Unknown,
    }
}

json_column!(MediaInfo);
