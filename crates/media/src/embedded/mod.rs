//! Text subtitles and fonts inside a video file.

mod extraction;
pub(crate) mod fonts;
pub(crate) mod script;

use std::path::Path;

use playhouse_model::{Stream, StreamKind};

pub use self::extraction::extract_subtitles;
pub use self::fonts::{Font, fonts};
use crate::probe::Container;
use crate::source::{Oddity, Source};
use crate::{matroska, mp4};

pub fn is_text_subtitle(stream: &Stream) -> bool {
    stream.kind == StreamKind::Subtitle
        && matches!(&*stream.codec, "subrip" | "ass" | "ssa" | "mov_text" | "webvtt" | "text")
}

/// One stream as an ASS, SRT or WebVTT file, with times on the video file's own timeline. Reads
/// only the stream's own bytes; `None` if no index leads to them, so that it takes
/// [`extract_subtitles`].
pub fn indexed_subtitles(path: &Path, stream_index: u32) -> Option<Vec<u8>> {
    let read = || -> Result<_, Oddity> {
        let source = &mut Source::open(path)?;
        match Container::of(source)? {
            Container::Matroska => matroska::subtitles::read(source, stream_index),
            Container::Mp4 => mp4::subtitles::read(source, stream_index),
        }
    };
    read()
        .inspect_err(|oddity| tracing::debug!(path = %path.display(), %oddity, "no subtitle index"))
        .ok()
}
