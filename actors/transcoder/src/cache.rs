//! The finished segments on disk. Each file is deleted when its entry is dropped.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Instant;

use tempfile::{NamedTempFile, TempPath};

use crate::job::TrackKey;
use crate::limits::Limits;

const FILE_PREFIX: &str = "segment-";
const FILE_SUFFIX: &str = ".ts";

pub struct SegmentFile {
    pub path: TempPath,
    pub bytes: u64,
}

struct Entry {
    file: SegmentFile,
    last_used: Instant,
}

#[derive(Default)]
pub struct Cache {
    entries: HashMap<(TrackKey, usize), Entry>,
    bytes: u64,
}

impl Cache {
    pub fn contains(&self, key: &TrackKey, segment: usize) -> bool {
        self.entries.contains_key(&(key.clone(), segment))
    }

    /// The segment's file, which counts as used now.
    pub fn get(&mut self, key: &TrackKey, segment: usize) -> Option<PathBuf> {
        let key = (key.clone(), segment);
        let entry = self.entries.get_mut(&key)?;
        // People and clean-up jobs empty cache folders under running servers.
        if !entry.file.path.exists() {
            self.remove(&key);
            return None;
        }
        entry.last_used = Instant::now();
        Some(entry.file.path.to_path_buf())
    }

    /// If two passes made the segment the first file stays, as it may have been handed out.
    pub fn insert(&mut self, key: TrackKey, segment: usize, file: SegmentFile) {
        self.entries.entry((key, segment)).or_insert_with(|| {
            self.bytes += file.bytes;
            Entry { file, last_used: Instant::now() }
        });
    }

    pub fn is_over(&self, limits: &Limits) -> bool {
        self.bytes > limits.cache_bytes
    }

    /// Removes what has been idle too long, then the least recently used until the rest fits.
    pub fn evict(&mut self, limits: &Limits) {
        let mut candidates: Vec<_> = (self.entries.iter())
            .map(|(key, entry)| (entry.last_used, key.clone()))
            .filter(|(last_used, _)| last_used.elapsed() >= limits.segment_grace_time)
            .collect();
        candidates.sort_unstable_by_key(|(last_used, _)| *last_used);
        for (last_used, key) in candidates {
            if !self.is_over(limits) && last_used.elapsed() < limits.segment_idle_time {
                break;
            }
            self.remove(&key);
        }
    }

    fn remove(&mut self, key: &(TrackKey, usize)) {
        self.bytes -= self.entries.remove(key).map_or(0, |entry| entry.file.bytes);
    }
}

pub fn create_file(folder: &Path) -> io::Result<NamedTempFile> {
    std::fs::create_dir_all(folder)?;
    tempfile::Builder::new().prefix(FILE_PREFIX).suffix(FILE_SUFFIX).tempfile_in(folder)
}

/// Deletes the segments that a killed server left behind, and nothing else in the folder.
pub fn remove_leftovers(folder: &Path) {
    for entry in std::fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let name = name.to_string_lossy();
        if name.starts_with(FILE_PREFIX)
            && name.ends_with(FILE_SUFFIX)
            && let Err(error) = std::fs::remove_file(entry.path())
        {
            tracing::warn!(path = %entry.path().display(), %error, "cannot remove an old segment");
        }
    }
}
