//! Where ffmpeg and ffprobe are.

use std::path::{Path, PathBuf};

#[derive(Debug, Clone)]
pub struct Ffmpeg {
    pub ffmpeg: PathBuf,
    pub ffprobe: PathBuf,
}

#[derive(Debug, thiserror::Error)]
#[error(
    "Cannot find {0}; install ffmpeg (on Debian or Ubuntu: apt install ffmpeg) \
     or give its path in the setting \"ffmpeg\"."
)]
pub struct MissingProgram(String);

impl Ffmpeg {
    /// Finds `ffmpeg`, a name on the `PATH` or a path, and the ffprobe that came with it.
    pub fn locate(ffmpeg: &Path) -> Result<Self, MissingProgram> {
        let find = |program: &Path| {
            which::which(program).map_err(|_| MissingProgram(program.display().to_string()))
        };
        Ok(Self { ffmpeg: find(ffmpeg)?, ffprobe: find(&ffmpeg.with_file_name("ffprobe"))? })
    }
}
