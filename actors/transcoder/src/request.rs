//! What a caller asks for and gets back.

use std::path::PathBuf;

use bytes::Bytes;
use playhouse_model::{FileId, MediaInfo};

#[derive(Debug, Clone)]
pub struct Source {
    pub id: FileId,
    pub path: PathBuf,
    /// Changes whenever the file does, so that nothing made from the old file is served.
    pub version: String,
    pub info: MediaInfo,
}

#[derive(Debug, Clone)]
pub struct Options {
    /// Whether the master playlist offers the file's own video and audio.
    pub direct: bool,
    /// Whether the master playlist offers H.264 and stereo AAC.
    pub transcode: bool,
    /// Appended to every address in a playlist. Already URL-encoded, without `?`; may be empty.
    pub query: String,
}

#[derive(Debug)]
pub struct Asset {
    pub content_type: &'static str,
    pub body: Body,
}

#[derive(Debug)]
pub enum Body {
    Bytes(Bytes),
    /// A file in the cache. Open it at once: it may be removed some seconds later.
    File(PathBuf),
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum StreamError {
    #[error("{0}")]
    BadRequest(String),
    #[error("{0}")]
    NotFound(String),
    #[error("{0}")]
    Unavailable(String),
}

impl StreamError {
    pub(crate) fn stopped() -> Self {
        Self::Unavailable("The transcoder is restarting or shutting down.".into())
    }
}
