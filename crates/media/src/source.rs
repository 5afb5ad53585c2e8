//! Bounded random access to a file whose content cannot be trusted.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::sync::Arc;

use crate::{Input, RemoteFile};

/// Headers lie close together, so one read of this size serves many of them.
const WINDOW_BYTES: u64 = 8 << 10;
/// The most that is read in one piece: several times the largest index table of a long film.
const MAX_READ_BYTES: u64 = 16 << 20;
/// These two bound the time and memory that any one file can cost.
const MAX_READS: u32 = 200_000;
const MAX_TOTAL_BYTES: u64 = 64 << 20;

/// Opens a regular file and tells its length.
pub fn open_regular(path: &Path) -> io::Result<(File, u64)> {
    // Opening a named pipe would block for good, so look first.
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::new(io::ErrorKind::InvalidInput, "it is not a regular file"));
    }
    Ok((File::open(path)?, metadata.len()))
}

/// Why a file could not be read in process. None of these is a verdict: ffprobe gives that.
#[derive(Debug, thiserror::Error)]
pub enum Oddity {
    #[error("{0}")]
    Unsupported(&'static str),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Mp4(#[from] mp4_atom::Error),
    #[error(transparent)]
    Matroska(#[from] mkv_element::Error),
    #[error(transparent)]
    Audio(#[from] lofty::error::FileParseError),
}

/// A range of bytes in a file.
#[derive(Debug, Clone, Copy)]
pub struct Span {
    pub start: u64,
    pub end: u64,
}

impl Span {
    pub(crate) fn len(self) -> u64 {
        self.end - self.start
    }

    /// At most the first `count` bytes.
    pub fn first(self, count: u64) -> Self {
        Self { end: self.start + count.min(self.len()), ..self }
    }

    /// Whatever follows the first `count` bytes.
    pub fn after(self, count: u64) -> Self {
        Self { start: self.first(count).end, ..self }
    }

    /// Removes exactly `count` bytes from the front and returns them.
    pub fn take(&mut self, count: u64) -> Result<Self, Oddity> {
        if count > self.len() {
            return Err(Oddity::Unsupported("a part that is longer than its parent"));
        }
        let front = self.first(count);
        self.start = front.end;
        Ok(front)
    }
}

enum Opened {
    Local(File),
    Remote(Arc<dyn RemoteFile>),
}

impl Opened {
    fn read(&self, start: u64, count: u64) -> io::Result<Vec<u8>> {
        match self {
            Self::Local(file) => {
                let mut bytes = vec![0; count as usize];
                file.read_exact_at(&mut bytes, start).map(|()| bytes)
            }
            Self::Remote(file) => file.read(start..start + count),
        }
    }
}

pub struct Source {
    file: Opened,
    length: u64,
    window: Vec<u8>,
    window_start: u64,
    reads: u32,
    total_bytes: u64,
}

impl Source {
    pub fn open(input: impl Into<Input>) -> io::Result<Self> {
        let (length, file) = match input.into() {
            Input::Local(path) => {
                open_regular(&path).map(|(file, length)| (length, Opened::Local(file)))?
            }
            Input::Remote(file) => (file.length(), Opened::Remote(file)),
        };
        Ok(Self { file, length, window: Vec::new(), window_start: 0, reads: 0, total_bytes: 0 })
    }

    pub fn whole(&self) -> Span {
        Span { start: 0, end: self.length }
    }

    pub fn read(&mut self, span: Span) -> Result<&[u8], Oddity> {
        self.reads += 1;
        self.total_bytes += span.len();
        if span.len() > MAX_READ_BYTES
            || self.total_bytes > MAX_TOTAL_BYTES
            || self.reads > MAX_READS
        {
            return Err(Oddity::Unsupported("more headers than any real file has"));
        }
        self.move_window_over(span)?;
        Ok(&self.window[(span.start - self.window_start) as usize..][..span.len() as usize])
    }

    /// For a library that reads by itself, and within its own limits.
    pub(crate) fn reader(&mut self) -> Reader<'_> {
        Reader { source: self, position: 0 }
    }

    fn move_window_over(&mut self, span: Span) -> io::Result<()> {
        if span.start < self.window_start || span.end > self.window_start + self.window.len() as u64
        {
            let read_ahead = self.whole().after(span.start).first(WINDOW_BYTES);
            let window = self.file.read(span.start, span.len().max(read_ahead.len()))?;
            (self.window, self.window_start) = (window, span.start);
        }
        Ok(())
    }
}

/// Seeking costs nothing, where a `BufReader` would ask the system and drop its buffer.
pub(crate) struct Reader<'a> {
    source: &'a mut Source,
    position: u64,
}

impl Read for Reader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let wanted = (buffer.len() as u64).min(MAX_READ_BYTES);
        let span = self.source.whole().after(self.position).first(wanted);
        if span.len() == 0 {
            return Ok(0);
        }
        self.source.move_window_over(span)?;
        let mut rest = &self.source.window[(span.start - self.source.window_start) as usize..];
        rest.read(buffer).inspect(|read| self.position += *read as u64)
    }
}

impl Seek for Reader<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(offset) => self.source.length.checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
