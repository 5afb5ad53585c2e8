//! Finds what a video or audio file holds.

use std::io;
use std::path::Path;

use playhouse_model::{MediaInfo, Stream, StreamKind};

use crate::source::open_regular;
use crate::{Ffmpeg, ffprobe};

/// The codec of a stream that ffmpeg has no name for.
pub(crate) const UNKNOWN_CODEC: &str = "unknown";

#[derive(Debug, thiserror::Error)]
pub enum ProbeError {
    /// Nothing is known about the content; another attempt may succeed.
    #[error("The file cannot be read: {0}.")]
    Unreadable(#[from] io::Error),
    /// The content is at fault. Holds a sentence for the administrator.
    #[error("{0}")]
    Broken(String),
}

/// Reads a file's streams, duration and chapters. Its content decides how, not its name.
pub fn probe(ffmpeg: &Ffmpeg, path: &Path) -> Result<MediaInfo, ProbeError> {
    let (_, length) = open_regular(path)?;
    if length == 0 {
        return Err(ProbeError::Broken("The file is empty.".into()));
    }
    let info = ffprobe::probe(ffmpeg, path)?;
    if !info.streams.iter().any(is_playable) {
        return Err(ProbeError::Broken(
            "The file has no video or audio that can be played.".into(),
        ));
    }
    Ok(info)
}

/// The presentation times of the first video stream's keyframes, ascending, in microseconds on
/// the file's own timeline: `info.start_ms` is not subtracted, and the first can be negative.
pub fn keyframes(ffmpeg: &Ffmpeg, path: &Path, info: &MediaInfo) -> Result<Vec<i64>, ProbeError> {
    let video = info.video().ok_or_else(|| ProbeError::Broken("The file has no video.".into()))?;
    open_regular(path)?;
    let mut times = ffprobe::keyframes(ffmpeg, path, video.index)?;
    times.sort_unstable();
    times.dedup();
    if times.is_empty() {
        return Err(ProbeError::Broken("The video has no keyframes.".into()));
    }
    Ok(times)
}

/// ffprobe guesses a codec from a file's extension, but then finds no picture size or channels.
fn is_playable(stream: &Stream) -> bool {
    stream.codec != UNKNOWN_CODEC
        && match stream.kind {
            StreamKind::Video => stream.width > 0,
            StreamKind::Audio => stream.channels > 0,
            _ => false,
        }
}

pub(crate) fn milliseconds(microseconds: i64) -> i64 {
    microseconds.saturating_add(500).div_euclid(1000)
}

pub(crate) fn non_empty(text: &str) -> Option<String> {
    (!text.is_empty()).then(|| text.into())
}

/// `und` is the code for an undetermined language.
pub(crate) fn known_language(code: &str) -> Option<String> {
    non_empty(code).filter(|code| code != "und")
}
