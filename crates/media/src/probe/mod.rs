//! Finds what a video or audio file holds.
//!
//! Matroska and MP4 are read in process, hundreds of times faster than ffprobe starts. Those
//! readers give up at the first thing that they do not fully understand, and ffprobe takes over.

#[cfg(test)]
mod tests;

use std::io;
use std::path::Path;

use playhouse_model::{MediaInfo, Stream, StreamKind};

use crate::source::{Oddity, Source};
use crate::{Ffmpeg, Input, ffprobe, matroska, mp4};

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
    let mut source = open_non_empty(path)?;
    let info = probe_in_process(&mut source).or_else(|oddity| {
        tracing::debug!(path = %path.display(), %oddity, "asking ffprobe");
        ffprobe::probe(ffmpeg, path)
    })?;
    if !info.streams.iter().any(is_playable) {
        return Err(ProbeError::Broken(
            "The file has no video or audio that can be played.".into(),
        ));
    }
    Ok(info)
}

/// The presentation times of the first video stream's keyframes, ascending, in microseconds on
/// the file's own timeline: `info.start_ms` is not subtracted, and the first can be negative.
pub fn keyframes(
    ffmpeg: &Ffmpeg,
    input: impl Into<Input>,
    info: &MediaInfo,
) -> Result<Vec<i64>, ProbeError> {
    let input = &input.into();
    let video = info.video().ok_or_else(|| ProbeError::Broken("The file has no video.".into()))?;
    let mut times =
        indexed_keyframes(&mut Source::open(input)?, video.index).or_else(|oddity| {
            tracing::debug!(?input, %oddity, "scanning packets for keyframes");
            ffprobe::keyframes(ffmpeg, input, video.index)
        })?;
    times.sort_unstable();
    times.dedup();
    if times.is_empty() {
        return Err(ProbeError::Broken("The video has no keyframes.".into()));
    }
    Ok(times)
}

pub(crate) fn open_non_empty(path: &Path) -> Result<Source, ProbeError> {
    let source = Source::open(path)?;
    if source.whole().len() == 0 {
        return Err(ProbeError::Broken("The file is empty.".into()));
    }
    Ok(source)
}

pub(crate) enum Container {
    Matroska,
    Mp4,
}

impl Container {
    pub(crate) fn of(source: &mut Source) -> Result<Self, Oddity> {
        match source.read(source.whole().first(8))? {
            head if matroska::is_signature(head) => Ok(Self::Matroska),
            head if mp4::is_signature(head) => Ok(Self::Mp4),
            _ => Err(Oddity::Unsupported("neither Matroska nor MP4")),
        }
    }
}

pub(crate) fn probe_in_process(source: &mut Source) -> Result<MediaInfo, Oddity> {
    let info = match Container::of(source)? {
        Container::Matroska => matroska::probe(source)?,
        Container::Mp4 => mp4::probe(source)?,
    };
    if !info
        .streams_of(StreamKind::Video)
        .chain(info.streams_of(StreamKind::Audio))
        .all(is_playable)
    {
        return Err(Oddity::Unsupported("a header without a picture size or channels"));
    }
    Ok(info)
}

fn indexed_keyframes(source: &mut Source, stream_index: u32) -> Result<Vec<i64>, Oddity> {
    let times = match Container::of(source)? {
        Container::Matroska => matroska::keyframes(source, stream_index)?,
        Container::Mp4 => mp4::keyframes(source, stream_index)?,
    };
    if times.is_empty() {
        return Err(Oddity::Unsupported("an index without the video"));
    }
    Ok(times)
}

/// ffprobe guesses a codec from a file's extension, but then finds no picture size or channels.
pub(crate) fn is_playable(stream: &Stream) -> bool {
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
