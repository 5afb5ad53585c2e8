//! Reads RAR archives within the limits.

use std::io;
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use rars::{ArchiveReadOptions, ArchiveReader, ErrorKind, ReadCancellation};

use super::{Entry, blame, check_entry_count, damaged};
use crate::BookError;
use crate::error::catch_panic;
use crate::limits::{
    MAX_DIRECTORY_BYTES, MAX_ENTRIES, MAX_ENTRY_BYTES, MAX_RAR_MEMORY_BYTES, MAX_RAR_TIME,
};

/// An entry may be followed by further headers, for its comment or permissions.
const MAX_HEADERS: u64 = 2 * MAX_ENTRIES as u64;

pub struct Rar(rars::Archive);

impl Rar {
    pub fn open(path: &Path) -> Result<Self, BookError> {
        within_limits(MAX_RAR_TIME, |options| ArchiveReader::read_path_with_options(path, options))
            .map(Self)
    }

    pub fn entries(&self) -> Result<Vec<Entry>, BookError> {
        let mut entries = Vec::new();
        for (position, member) in self.0.members().enumerate() {
            let member = member.meta;
            if member.is_encrypted {
                return Err(BookError::password_protected());
            }
            if member.is_split_before || member.is_split_after {
                return Err(BookError::broken("The archive is one part of a split archive."));
            }
            if !member.is_directory && !member.is_redirection {
                entries.push(Entry::new(position, &member.name_lossy(), member.unpacked_size));
            }
        }
        check_entry_count(entries.len())?;
        Ok(entries)
    }

    pub fn read(&self, entry: &Entry) -> Result<Vec<u8>, BookError> {
        within_limits(MAX_RAR_TIME, |options| {
            self.0.read_member_at_with_options(entry.position, options)
        })?
        .ok_or(BookError::NoSuchEntry)
    }
}

fn within_limits<T>(
    time_limit: Duration,
    work: impl FnOnce(ArchiveReadOptions) -> rars::Result<T>,
) -> Result<T, BookError> {
    let cancellation = &ReadCancellation::new();
    let options = ArchiveReadOptions::new()
        .with_cancellation(cancellation)
        .with_max_header_count(MAX_HEADERS)
        .with_max_header_bytes(MAX_DIRECTORY_BYTES)
        .with_max_member_output_bytes(MAX_ENTRY_BYTES)
        .with_max_reader_workspace_bytes(MAX_RAR_MEMORY_BYTES);
    thread::scope(|scope| {
        // Dropping the sender at the end of the work wakes the watchdog.
        let (_working, finished) = mpsc::channel::<()>();
        let watchdog = move || {
            if finished.recv_timeout(time_limit) == Err(RecvTimeoutError::Timeout) {
                cancellation.cancel();
            }
        };
        thread::Builder::new().spawn_scoped(scope, watchdog).map_err(BookError::Unreadable)?;
        catch_panic(|| work(options).map_err(explain))
    })
}

fn explain(error: rars::Error) -> BookError {
    match error.root_cause() {
        rars::Error::Io(cause) => return blame(io::Error::new(cause.kind, cause.message.clone())),
        rars::Error::FeatureDisabled { feature: "encryption" } => {
            return BookError::password_protected();
        }
        _ => {}
    }
    match error.kind() {
        ErrorKind::PasswordRequired | ErrorKind::BadPassword => BookError::password_protected(),
        ErrorKind::Cancelled => BookError::broken("The archive takes too long to unpack."),
        ErrorKind::ResourceLimit => {
            BookError::Broken(format!("The archive is too large to unpack ({error})."))
        }
        _ => damaged(error),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_is_cancelled_at_the_time_limit() {
        let outcome = within_limits(Duration::from_millis(10), |options| {
            while !options.cancellation.unwrap().is_cancelled() {
                thread::sleep(Duration::from_millis(1));
            }
            ArchiveReader::read_with_options(b"Rar!\x1a\x07\x00", options)
        });
        assert_eq!(outcome.unwrap_err().to_string(), "The archive takes too long to unpack.");
    }

    #[test]
    fn a_panic_in_the_decoder_is_a_broken_file() {
        let outcome = within_limits::<()>(MAX_RAR_TIME, |_| panic!("out of bounds"));
        assert!(matches!(outcome, Err(BookError::Broken(_))));
    }
}
