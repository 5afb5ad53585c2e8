//! Why a sidecar file could not be used.

use std::io;

/// Displays as one sentence for the administrator.
#[derive(Debug, thiserror::Error)]
pub enum SidecarError {
    /// The disk refused; another try may work.
    #[error("The file cannot be read: {0}.")]
    Unreadable(#[from] io::Error),
    /// The content is at fault; another try is pointless until the file changes.
    #[error("{0}")]
    Broken(String),
}

impl SidecarError {
    pub(crate) fn broken(sentence: impl Into<String>) -> Self {
        Self::Broken(sentence.into())
    }
}
