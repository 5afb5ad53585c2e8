//! Opens the files that are to be read.

use std::fs::{self, File};
use std::io;
use std::path::Path;

/// Opens a regular file and tells its length.
pub fn open_regular(path: &Path) -> io::Result<(File, u64)> {
    // Opening a named pipe would block for good, so look first.
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::new(io::ErrorKind::InvalidInput, "it is not a regular file"));
    }
    Ok((File::open(path)?, metadata.len()))
}
