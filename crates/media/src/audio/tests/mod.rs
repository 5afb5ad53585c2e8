mod covers;
mod formats;
mod id3;

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use super::*;
use crate::testing::{self, Tagging};

const SECONDS: u32 = 2;

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        fs::write(self.path(name), content).unwrap();
        self.path(name)
    }

    fn song(&self, name: &str, tagging: Tagging) -> PathBuf {
        testing::tagged_audio(&self.path(name), SECONDS, tagging);
        self.path(name)
    }

    fn picture(&self, name: &str, width: u32) -> PathBuf {
        image::RgbImage::new(width, 16).save(self.path(name)).unwrap();
        self.path(name)
    }
}

/// Whatever succeeds with this was done in process.
fn no_ffmpeg() -> Ffmpeg {
    Ffmpeg { ffmpeg: "/missing/ffmpeg".into(), ffprobe: "/missing/ffprobe".into() }
}

fn in_process(path: &Path) -> AudioFile {
    read_audio(&no_ffmpeg(), path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

fn with_ffprobe(path: &Path) -> AudioFile {
    read_audio(&testing::ffmpeg(), path).unwrap()
}
