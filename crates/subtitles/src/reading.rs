//! Turns streams of one video into text, with one pass over the file for all of them.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use playhouse_media::embedded::{
    PacketDump, extract_subtitles, indexed_subtitles, is_text_subtitle, srt,
};
use playhouse_media::{Ffmpeg, Input};
use playhouse_model::{FileId, Stream};
use playhouse_ocr::{Installed, Model, PICTURES_PER_PROCESS, is_recognisable, recognise};
use tempfile::TempDir;

pub fn is_extractable(stream: &Stream) -> bool {
    is_text_subtitle(stream) || is_recognisable(stream)
}

/// Streams of one video that are to become text.
pub struct Order {
    pub file: FileId,
    pub version: u64,
    pub input: Input,
    pub streams: Vec<Stream>,
}

/// An ASS, SRT or WebVTT file, with times on the video file's own timeline.
pub type Outcome = Result<Vec<u8>, Setback>;

/// Holds a sentence.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Setback {
    /// Something has to be installed or mended first, so it counts as no attempt.
    #[error("{0}")]
    Lacking(String),
    #[error("{0}")]
    Failed(String),
}

impl Setback {
    pub fn no_room(cause: impl std::fmt::Display) -> Self {
        Self::Lacking(format!("The subtitles cannot be stored ({cause})."))
    }

    pub fn failed(cause: impl ToString) -> Self {
        let cause = cause.to_string();
        Self::Failed(format!("The subtitles cannot be read: {}.", cause.trim_end_matches('.')))
    }
}

pub struct Reading {
    pub order: Order,
    ffmpeg: Ffmpeg,
    scratch: PathBuf,
    installed: OnceLock<Installed>,
    unpacked: OnceLock<Result<TempDir, Setback>>,
}

impl Reading {
    pub fn new(order: Order, ffmpeg: Ffmpeg, scratch: PathBuf) -> Self {
        Self { order, ffmpeg, scratch, installed: OnceLock::new(), unpacked: OnceLock::new() }
    }

    /// Blocks, for minutes if the stream is pictures.
    pub fn text_of(&self, stream: &Stream) -> Outcome {
        self.check_tools(stream)?;
        let is_text = is_text_subtitle(stream);
        if is_text && let Some(text) = indexed_subtitles(&self.order.input, stream.index) {
            return Ok(text);
        }
        let unpacked = self.unpacked.get_or_init(|| self.unpack());
        let folder = unpacked.as_ref().map_err(Setback::clone)?.path();
        if is_text {
            return fs::read(place(folder, stream)).map_err(Setback::failed);
        }
        let dump = PacketDump::at(place(folder, stream));
        let cues = recognise(stream, &dump, folder, PICTURES_PER_PROCESS);
        Ok(srt(&cues.map_err(Setback::failed)?))
    }

    fn check_tools(&self, stream: &Stream) -> Result<(), Setback> {
        if is_text_subtitle(stream) {
            return Ok(());
        }
        self.installed
            .get_or_init(Installed::look)
            .check(Model::of(stream))
            .map_err(Setback::Lacking)
    }

    fn unpack(&self) -> Result<TempDir, Setback> {
        let making =
            fs::create_dir_all(&self.scratch).and_then(|()| TempDir::new_in(&self.scratch));
        let folder = making.map_err(|error| Setback::no_room(error.kind()))?;
        let readable = self.order.streams.iter().filter(|stream| self.check_tools(stream).is_ok());
        let outputs: Vec<_> = readable.map(|it| (it, place(folder.path(), it))).collect();
        extract_subtitles(&self.ffmpeg, &self.order.input, &outputs).map_err(Setback::failed)?;
        Ok(folder)
    }
}

fn place(folder: &Path, stream: &Stream) -> PathBuf {
    folder.join(stream.index.to_string())
}
