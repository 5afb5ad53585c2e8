//! Why subtitles could not be served.

use std::io;

use playhouse_sidecars::SidecarError;
use tokio::task::JoinError;

/// Holds a sentence for the viewer.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum SubtitleError {
    #[error("{0}")]
    NotFound(String),
    /// Another try may work.
    #[error("{0}")]
    Unavailable(String),
}

impl SubtitleError {
    pub(crate) fn no_such(thing: &str) -> Self {
        Self::NotFound(format!("The video has no such {thing}."))
    }
}

impl From<io::Error> for SubtitleError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::NotFound("The file is no longer there.".into()),
            _ => Self::Unavailable(format!("The subtitles cannot be read: {error}.")),
        }
    }
}

impl From<SidecarError> for SubtitleError {
    fn from(error: SidecarError) -> Self {
        match error {
            SidecarError::Unreadable(error) => error.into(),
            SidecarError::Broken(sentence) => Self::NotFound(sentence),
        }
    }
}

impl From<JoinError> for SubtitleError {
    fn from(error: JoinError) -> Self {
        io::Error::other(error).into()
    }
}
