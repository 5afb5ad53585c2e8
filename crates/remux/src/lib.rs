//! Builds fragmented MP4 from Matroska and MP4, in process.
//!
//! A segment depends on nothing but the file and its span, so segments join whatever order they
//! are built in. Every function blocks, so call it on a worker thread.

mod boxes;
mod codecs;
mod error;
mod fragment;
mod init;
mod matroska;
mod mp4;
mod payload;
#[cfg(test)]
mod tests;
mod time;

use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use playhouse_media::source::{Source, open_regular};
use playhouse_model::{MediaInfo, Stream, StreamKind};

pub use crate::error::RemuxError;
use crate::error::{Result, unsupported};
use crate::fragment::Fragment;
pub use crate::fragment::MAX_SEGMENT_BYTES;
use crate::init::Description;

/// The index of one file. It keeps no file open, and sample tables stay on disk.
pub struct Remuxer {
    path: PathBuf,
    version: Version,
    /// By stream index, with the reason where a stream is not carried.
    tracks: Vec<(u32, Result<Track, String>)>,
}

/// A file's length and time of change.
type Version = (u64, Option<SystemTime>);

struct Track {
    description: Description,
    samples: Box<dyn Samples>,
}

/// Finds a track's samples in its container.
trait Samples: Send + Sync {
    /// `span` is in microseconds on the file's timeline.
    fn within(&self, source: &mut Source, span: Range<i64>) -> Result<Fragment<'_>>;
}

impl Remuxer {
    /// Succeeds if at least one stream can be carried.
    pub fn open(path: &Path, info: &MediaInfo) -> Result<Self, RemuxError> {
        let version = version_of(path)?;
        let source = &mut Source::open(path)?;
        let is_played =
            |stream: &&Stream| matches!(stream.kind, StreamKind::Video | StreamKind::Audio);
        let streams: Vec<&Stream> = info.streams.iter().filter(is_played).collect();
        let results = match &*info.container {
            "matroska" => matroska::tracks(source, &streams)?,
            "mov" => mp4::tracks(source, &streams)?,
            other => return Err(unsupported(format!("the container {other}"))),
        };

        let mut tracks = Vec::new();
        let mut first_refusal = None;
        for (stream, result) in streams.iter().zip(results) {
            let track = match result {
                Ok(track) => Ok(track),
                Err(error @ RemuxError::Unreadable(_)) => return Err(error),
                Err(RemuxError::Unsupported(reason)) => {
                    first_refusal.get_or_insert(unsupported(&reason));
                    Err(reason)
                }
                Err(RemuxError::Broken(reason)) => {
                    first_refusal.get_or_insert(error::broken(&reason));
                    Err(reason)
                }
            };
            tracks.push((stream.index, track));
        }
        if tracks.iter().all(|(_, track)| track.is_err()) {
            return Err(first_refusal.unwrap_or_else(|| unsupported("no video or audio")));
        }
        Ok(Self { path: path.into(), version, tracks })
    }

    /// Whether this stream can be remuxed here. The others must go through ffmpeg.
    pub fn carries(&self, stream_index: u32) -> bool {
        self.track(stream_index).is_ok()
    }

    /// `ftyp` and `moov` for this stream alone, as track 1 and without an edit list.
    pub fn init_segment(&self, stream_index: u32) -> Result<Vec<u8>, RemuxError> {
        init::write(&self.track(stream_index)?.description)
    }

    /// `moof` and `mdat` for `span`, in microseconds on the file's own timeline. The span may be
    /// open at either end, with `i64::MIN` and `i64::MAX`.
    ///
    /// Video runs in decoding order from the keyframe at the span's start up to the one at its
    /// end. Audio is the frames that start inside the span, which may be none. `shift_us` is added
    /// to every time, and must leave no presentation time below zero.
    pub fn segment(
        &self,
        stream_index: u32,
        span: Range<i64>,
        shift_us: i64,
        sequence: u32,
    ) -> Result<Vec<u8>, RemuxError> {
        let track = self.track(stream_index)?;
        let (file, _) = open_regular(&self.path)?;
        if version_of(&self.path)? != self.version {
            return Err(io::Error::other("it has changed since it was indexed").into());
        }
        let span = span.start..span.end.max(span.start);
        let fragment = track.samples.within(&mut Source::open(&self.path)?, span)?;
        fragment.write(&file, time::ticks(shift_us, track.description.timescale), sequence)
    }

    fn track(&self, stream_index: u32) -> Result<&Track> {
        match self.tracks.iter().find(|(index, _)| *index == stream_index) {
            Some((_, track)) => track.as_ref().map_err(unsupported),
            None => Err(unsupported("a stream that is neither video nor audio")),
        }
    }
}

fn version_of(path: &Path) -> io::Result<Version> {
    let metadata = path.metadata()?;
    Ok((metadata.len(), metadata.modified().ok()))
}
