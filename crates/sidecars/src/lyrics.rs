//! Lyrics kept beside a track.

use std::path::Path;

use crate::limits::{MAX_LYRICS_BYTES, read_limited};
use crate::text::{looks_binary, tidy};
use crate::{SidecarError, decode_text};

/// An `.lrc` or `.txt` file as text with `\n` line ends and no blank lines around it.
///
/// LRC time stamps are kept, for players to follow.
pub fn read_lyrics(path: &Path) -> Result<String, SidecarError> {
    let text = decode_text(&read_limited(path, MAX_LYRICS_BYTES)?);
    if looks_binary(&text) {
        return Err(SidecarError::broken("The file holds binary data, not lyrics."));
    }
    Ok(tidy(&text).trim().to_owned())
}
