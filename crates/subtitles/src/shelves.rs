//! Where extracted subtitles lie: a folder for each video, with a file for each stream.

use std::path::PathBuf;
use std::{fs, io};

use playhouse_model::FileId;

/// One stream of one version of a video.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct StreamKey {
    pub file: FileId,
    pub version: u64,
    pub index: u32,
}

#[derive(Clone)]
pub struct Shelves(pub PathBuf);

impl Shelves {
    fn shelf(&self, file: FileId) -> PathBuf {
        self.0.join(file.to_string())
    }

    pub fn path(&self, key: StreamKey) -> PathBuf {
        self.shelf(key.file).join(format!("{}.{:x}", key.index, key.version))
    }

    /// A reader finds the whole text or none. What other versions of the video left is removed.
    pub fn store(&self, key: StreamKey, text: &[u8]) -> io::Result<()> {
        let (shelf, path) = (self.shelf(key.file), self.path(key));
        playhouse_cache::write_whole(&path, text)?;
        for other in fs::read_dir(shelf)?.flatten().map(|entry| entry.path()) {
            if other.extension().is_some_and(|version| Some(version) != path.extension()) {
                fs::remove_file(other).ok();
            }
        }
        Ok(())
    }

    pub fn videos(&self) -> Vec<FileId> {
        let shelves = fs::read_dir(&self.0).into_iter().flatten().flatten();
        shelves.filter_map(|shelf| shelf.file_name().to_str()?.parse().ok()).collect()
    }

    pub fn remove(&self, file: FileId) -> io::Result<()> {
        fs::remove_dir_all(self.shelf(file))
    }
}
