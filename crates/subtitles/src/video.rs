//! What the caller knows of a video file.

use std::path::PathBuf;

use playhouse_model::{FileId, MediaInfo};

#[derive(Debug, Clone)]
pub struct Video {
    pub id: FileId,
    pub path: PathBuf,
    /// Changes when the file does.
    pub version: u64,
    pub info: MediaInfo,
    /// The indexes of the streams that are known to have become text.
    pub extracted: Vec<u32>,
    pub sidecars: Vec<Sidecar>,
}

/// A subtitle file beside a video.
#[derive(Debug, Clone)]
pub struct Sidecar {
    pub id: FileId,
    pub path: PathBuf,
    pub language: Option<String>,
    pub is_forced: bool,
    pub is_sdh: bool,
}
