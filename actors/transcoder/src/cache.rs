//! The finished segments on disk. Each file is deleted when its entry is dropped.

use std::collections::HashMap;
use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::{Instant, SystemTime};

use tempfile::{NamedTempFile, TempPath};

use crate::job::TrackKey;
use crate::limits::Limits;

const FILE_PREFIX: &str = "segment-";

pub struct SegmentFile {
    pub path: TempPath,
    pub bytes: u64,
}

impl SegmentFile {
    /// Blocks.
    pub fn holding(bytes: &[u8], folder: &Path) -> io::Result<Self> {
        let mut file = create_file(folder)?;
        file.write_all(bytes)?;
        Ok(Self { path: file.into_temp_path(), bytes: bytes.len() as u64 })
    }
}

struct Entry {
    file: SegmentFile,
    made: Instant,
    /// When a viewer last was at this segment or shortly before it.
    last_played: Option<Instant>,
    keep_until: Option<SystemTime>,
}

impl Entry {
    fn last_used(&self) -> Instant {
        self.last_played.unwrap_or(self.made)
    }

    fn is_playing(&self, limits: &Limits) -> bool {
        self.last_played.is_some_and(|played| played.elapsed() < limits.segment_grace_time)
    }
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

    /// The segment's file, which counts as playing now.
    pub fn get(&mut self, key: &TrackKey, segment: usize) -> Option<PathBuf> {
        let entry = self.entry_on_disk(key, segment)?;
        entry.last_played = Some(Instant::now());
        Some(entry.file.path.to_path_buf())
    }

    pub fn mark_playing(&mut self, key: &TrackKey, segments: RangeInclusive<usize>) {
        for segment in segments {
            if let Some(entry) = self.entries.get_mut(&(key.clone(), segment)) {
                entry.last_played = Some(Instant::now());
            }
        }
    }

    /// Keeps the segment at least `until` then. Returns whether it is there.
    pub fn keep(&mut self, key: &TrackKey, segment: usize, until: SystemTime) -> bool {
        let Some(entry) = self.entry_on_disk(key, segment) else { return false };
        entry.keep_until = entry.keep_until.max(Some(until));
        true
    }

    fn entry_on_disk(&mut self, key: &TrackKey, segment: usize) -> Option<&mut Entry> {
        let key = (key.clone(), segment);
        // People and clean-up jobs empty cache folders under running servers.
        if !self.entries.get(&key)?.file.path.exists() {
            self.remove(&key);
        }
        self.entries.get_mut(&key)
    }

    /// If two passes made the segment the first file stays, as it may have been handed out.
    pub fn insert(&mut self, key: TrackKey, segment: usize, file: SegmentFile) {
        self.entries.entry((key, segment)).or_insert_with(|| {
            self.bytes += file.bytes;
            Entry { file, made: Instant::now(), last_played: None, keep_until: None }
        });
    }

    pub fn is_over(&self, limits: &Limits) -> bool {
        self.bytes > limits.cache_bytes
    }

    /// Removes what has been idle too long, then more until the rest fits: the least recently used
    /// first, and last what is to be kept longest. What is playing stays.
    pub fn evict(&mut self, limits: &Limits) {
        let now = SystemTime::now();
        let mut candidates: Vec<_> = (self.entries.iter())
            .filter(|(_, entry)| !entry.is_playing(limits))
            .map(|(key, entry)| {
                (entry.keep_until.filter(|&until| until > now), entry.last_used(), key.clone())
            })
            .collect();
        candidates.sort_unstable_by_key(|&(keep_until, last_used, _)| (keep_until, last_used));
        for (keep_until, last_used, key) in candidates {
            let is_idle = keep_until.is_none() && last_used.elapsed() >= limits.segment_idle_time;
            if !is_idle && !self.is_over(limits) {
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
    tempfile::Builder::new().prefix(FILE_PREFIX).tempfile_in(folder)
}

/// Deletes the segments that a killed server left behind, and nothing else in the folder.
pub fn remove_leftovers(folder: &Path) {
    for entry in std::fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let name = name.to_string_lossy();
        if name.starts_with(FILE_PREFIX)
            && let Err(error) = std::fs::remove_file(entry.path())
        {
            tracing::warn!(path = %entry.path().display(), %error, "cannot remove an old segment");
        }
    }
}
