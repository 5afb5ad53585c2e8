//! How much a sidecar may ask of the server. Every limit is far above real files.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use crate::SidecarError;

const MIB: u64 = 1024 * 1024;

/// The largest NFO file. One with a full cast and every artwork link is about 200 KiB.
pub const MAX_NFO_BYTES: u64 = 8 * MIB;
/// The deepest nesting of elements in an NFO file. Kodi writes five levels.
pub const MAX_NFO_DEPTH: usize = 100;
/// The most elements in an NFO file. A full cast takes a few thousand.
pub const MAX_NFO_ELEMENTS: usize = 200_000;
/// The largest subtitle file. Dialogue is about 100 KiB; ASS with fonts and karaoke, some MiB.
pub const MAX_SUBTITLE_BYTES: u64 = 64 * MIB;
/// The largest lyrics file. A song timed word by word is about 20 KiB.
pub const MAX_LYRICS_BYTES: u64 = MIB;

/// The content of the file at `path`, which is refused unread if it is larger than `limit`.
pub(crate) fn read_limited(path: &Path, limit: u64) -> Result<Vec<u8>, SidecarError> {
    let metadata = fs::metadata(path)?;
    // Opening a named pipe would wait for ever.
    if !metadata.is_file() {
        return Err(SidecarError::broken("The path is not a regular file."));
    }
    // A failed export or download leaves one, which the administrator should hear of.
    if metadata.len() == 0 {
        return Err(SidecarError::broken("The file is empty."));
    }
    if metadata.len() > limit {
        let limit = limit / MIB;
        return Err(SidecarError::broken(format!(
            "The file is larger than the limit of {limit} MiB."
        )));
    }
    let mut bytes = Vec::new();
    // The file may still be growing.
    File::open(path)?.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}
