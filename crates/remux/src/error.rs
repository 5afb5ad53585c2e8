//! Why remuxing fails.

use std::io;

use playhouse_media::source::Oddity;

pub type Result<T, E = RemuxError> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum RemuxError {
    /// Nothing is known about the content; another attempt may succeed.
    #[error("The file cannot be read: {0}.")]
    Unreadable(#[from] io::Error),
    /// The file may be sound, but it takes ffmpeg to remux it.
    #[error("The file cannot be remuxed in process: {0}.")]
    Unsupported(String),
    /// The content contradicts itself.
    #[error("The file is damaged: {0}.")]
    Broken(String),
}

pub fn unsupported(reason: impl ToString) -> RemuxError {
    RemuxError::Unsupported(reason.to_string())
}

pub fn broken(reason: impl ToString) -> RemuxError {
    RemuxError::Broken(reason.to_string())
}

/// A read past the end is the fault of the index that asked for it.
pub fn failed_read(error: io::Error) -> RemuxError {
    match error.kind() {
        io::ErrorKind::UnexpectedEof => broken("it ends too early"),
        _ => RemuxError::Unreadable(error),
    }
}

impl From<Oddity> for RemuxError {
    fn from(oddity: Oddity) -> Self {
        match oddity {
            Oddity::Io(error) => failed_read(error),
            Oddity::Unsupported(reason) => unsupported(reason),
            malformed => broken(malformed),
        }
    }
}

impl From<mp4_atom::Error> for RemuxError {
    fn from(error: mp4_atom::Error) -> Self {
        broken(error)
    }
}

impl From<mkv_element::Error> for RemuxError {
    fn from(error: mkv_element::Error) -> Self {
        broken(error)
    }
}
