//! Why a file gave no result.

use std::io;
use std::panic::{self, AssertUnwindSafe};

#[derive(Debug, thiserror::Error)]
pub enum BookError {
    /// Says nothing about the content, so trying again later may work.
    #[error("The file could not be read: {0}.")]
    Unreadable(io::Error),
    /// The content is at fault. Holds a whole sentence.
    #[error("{0}")]
    Broken(String),
    #[error("The file has no such page or entry.")]
    NoSuchEntry,
    #[error("The entry name points outside the book.")]
    BadEntryName,
}

impl BookError {
    pub(crate) fn broken(sentence: impl Into<String>) -> Self {
        Self::Broken(sentence.into())
    }

    pub(crate) fn too_large(what: &str, limit: u64) -> Self {
        Self::Broken(format!("{what} is larger than the limit of {} MiB.", limit >> 20))
    }

    pub(crate) fn password_protected() -> Self {
        Self::broken("The file is protected by a password.")
    }
}

/// For optional parts of a file: a broken or missing one is passed over, a failing disk is not.
pub fn if_sound<T>(outcome: Result<T, BookError>) -> Result<Option<T>, BookError> {
    match outcome {
        Err(error @ BookError::Unreadable(_)) => Err(error),
        outcome => Ok(outcome.ok()),
    }
}

/// Blames the file for a decoder's panic.
pub fn catch_panic<T>(decode: impl FnOnce() -> Result<T, BookError>) -> Result<T, BookError> {
    panic::catch_unwind(AssertUnwindSafe(decode))
        .unwrap_or_else(|_| Err(BookError::broken("The file is too damaged to be decoded.")))
}
