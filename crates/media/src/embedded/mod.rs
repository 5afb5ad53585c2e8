//! Subtitles and fonts inside a video file.

mod dump;
mod extraction;
pub(crate) mod fonts;
pub(crate) mod script;

use playhouse_model::{Stream, StreamKind};

pub use self::dump::PacketDump;
pub use self::extraction::extract_subtitles;
pub use self::fonts::{Font, fonts};
pub use self::script::{Packet, srt};
use crate::probe::Container;
use crate::source::{Oddity, Source};
use crate::{Input, matroska, mp4};

pub fn is_text_subtitle(stream: &Stream) -> bool {
    stream.kind == StreamKind::Subtitle
        && matches!(&*stream.codec, "subrip" | "ass" | "ssa" | "mov_text" | "webvtt" | "text")
}

/// One stream as an ASS, SRT or WebVTT file, with times on the video file's own timeline. Reads
/// only the stream's own bytes; `None` if no index leads to them, so that it takes
/// [`extract_subtitles`].
pub fn indexed_subtitles(video: impl Into<Input>, stream_index: u32) -> Option<Vec<u8>> {
    let video = video.into();
    let read = || -> Result<_, Oddity> {
        let source = &mut Source::open(&video)?;
        match Container::of(source)? {
            Container::Matroska => matroska::subtitles::read(source, stream_index),
            Container::Mp4 => mp4::subtitles::read(source, stream_index),
        }
    };
    read().inspect_err(|oddity| tracing::debug!(?video, %oddity, "no subtitle index")).ok()
}
