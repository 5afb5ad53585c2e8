//! Tests of the public interface, on generated files.

mod comic;
mod damage;
mod epub;
mod pdf;

use std::fmt::Debug;
use std::path::Path;

use tempfile::{NamedTempFile, TempPath};

use crate::{BookError, Books, testing};

fn books() -> Books {
    Books::in_process()
}

/// A file without an extension, removed when dropped.
fn file(write: impl FnOnce(&Path)) -> TempPath {
    let path = NamedTempFile::new().unwrap().into_temp_path();
    write(&path);
    path
}

fn zip_of(entries: &[(&str, &[u8])]) -> TempPath {
    file(|path| testing::zip(path, entries))
}

#[track_caller]
fn assert_broken(outcome: Result<impl Debug, BookError>, words: &str) {
    match outcome {
        Err(BookError::Broken(reason)) => assert!(reason.contains(words), "{reason}"),
        other => panic!("expected a broken file, got {other:?}"),
    }
}
