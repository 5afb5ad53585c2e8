//! What the caller knows of a video file.

use std::path::PathBuf;

use playhouse_model::{FileId, MediaInfo};

#[derive(Debug, Clone)]
pub struct Video {
    pub id: FileId,
    pub path: PathBuf,
    /// Any text that changes when the file does.
    pub version: String,
    pub info: MediaInfo,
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
