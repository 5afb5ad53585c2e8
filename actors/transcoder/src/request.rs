//! What a caller asks for and gets back.

use std::borrow::Cow;
use std::fmt::Display;
use std::path::PathBuf;

use bytes::Bytes;
use playhouse_hls::{Container, Refusal, SubtitleRendition, Track};
use playhouse_media::Input;
use playhouse_model::{Directory, FileId, MediaInfo};
use playhouse_store::File;

#[derive(Debug, Clone)]
pub struct Source {
    pub id: FileId,
    /// On the node that owns it.
    pub path: PathBuf,
    pub site: Site,
    /// Changes whenever the file does, so that nothing made from the old file is served.
    pub version: String,
    pub info: MediaInfo,
}

/// Where a file is, and who encodes it.
#[derive(Debug, Clone)]
pub enum Site {
    Here,
    /// Here, in a directory whose encoding is left to helpers.
    Offloaded(Directory),
    /// On the node that this one helps.
    Elsewhere(Input),
}

impl Source {
    pub(crate) fn file_name(&self) -> Cow<'_, str> {
        self.path.file_name().unwrap_or_default().to_string_lossy()
    }

    pub(crate) fn is_elsewhere(&self) -> bool {
        matches!(self.site, Site::Elsewhere(_))
    }

    pub(crate) fn input(&self) -> Input {
        match &self.site {
            Site::Elsewhere(input) => input.clone(),
            Site::Here | Site::Offloaded(_) => Input::from(&self.path),
        }
    }

    /// `None` for a file without video or sound.
    pub fn of(file: File, path: PathBuf, site: Site) -> Option<Self> {
        Some(Self {
            id: file.id,
            path,
            site,
            version: format!("{:x}", file.stamp().version()),
            info: file.info?,
        })
    }
}

#[derive(Debug, Clone)]
pub struct Options {
    /// Whether the master playlist offers the file's own video and audio.
    pub direct: bool,
    /// Whether the master playlist offers H.264 and stereo AAC.
    pub transcode: bool,
    /// Appended to every address in a playlist. Already URL-encoded, without `?`; may be empty.
    pub query: String,
    pub container: Container,
    /// The stream index of a picture subtitle to draw on the video, which is then always encoded.
    pub burn_subtitle: Option<u32>,
    /// The subtitles that the master playlist lists.
    pub subtitles: Vec<SubtitleRendition>,
    /// Counts only for work that is done ahead of the player.
    pub taste: playhouse_hls::Taste,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            direct: true,
            transcode: true,
            query: String::new(),
            container: Container::default(),
            burn_subtitle: None,
            subtitles: Vec::new(),
            taste: Default::default(),
        }
    }
}

/// A run of segments to make before anybody asks for them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct BackgroundPass {
    /// Such as `video_720p`.
    pub track: String,
    /// As the track's playlist numbers it.
    pub first_segment: u32,
    pub segments: u32,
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

    pub(crate) fn no_track(track: impl Display) -> Self {
        Self::NotFound(format!("The file has no track {track}."))
    }
}

impl From<Refusal> for StreamError {
    fn from(refusal: Refusal) -> Self {
        Self::BadRequest(refusal.to_string())
    }
}

pub(crate) fn track_named(name: &str) -> Result<Track, StreamError> {
    Track::parse(name).ok_or_else(|| StreamError::no_track(name))
}
