//! Files in the cache folder that are there whole or not at all. Every function blocks.

use std::ffi::OsStr;
use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::time::SystemTime;

use tempfile::NamedTempFile;
use walkdir::WalkDir;

/// Makes the folder too. Not even a power cut leaves half a file at `path`.
pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().expect("cache files are in a folder");
    fs::create_dir_all(folder)?;
    let mut file = NamedTempFile::new_in(folder)?;
    file.write_all(bytes)?;
    file.as_file().sync_data()?;
    file.persist(path)?;
    Ok(())
}

/// Whether `tempfile` has given this name to a file or a folder.
pub fn is_unfinished(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".tmp")
}

/// Removes what a process that ended `before` then has left unfinished.
pub fn remove_unfinished(cache: &Path, before: SystemTime) {
    let entries = WalkDir::new(cache).contents_first(true).into_iter().flatten();
    for entry in entries.filter(|entry| is_unfinished(entry.file_name())) {
        let path = entry.path();
        if path.metadata().and_then(|file| file.modified()).is_ok_and(|time| time < before) {
            // What stays is found again at the next start.
            fs::remove_file(path).or_else(|_| fs::remove_dir_all(path)).ok();
        }
    }
}
