//! The entry point, which hands each file to the reader for its format.

use std::path::{Path, PathBuf};

use crate::archive::Archive;
use crate::comic::Comic;
use crate::sniff::{self, Container};
use crate::worker::{self, Task};
use crate::{BookError, Details, Format, Page, Publication, epub, pdf};

#[derive(Clone, Debug)]
pub struct Books {
    worker_program: Option<PathBuf>,
}

enum Opened {
    Epub(Archive),
    Comic(Comic),
    Pdf,
}

impl Books {
    /// Reads PDFs in the calling thread, where nothing bounds their time and memory.
    pub fn in_process() -> Self {
        Self { worker_program: None }
    }

    /// Reads each PDF in a child, `PROGRAM read-book ARGS...`, which must pass `ARGS` to
    /// [`worker_main`](crate::worker_main). Archives need no child: their readers keep to the
    /// [`limits`](crate::limits) themselves.
    pub fn isolated(program: PathBuf) -> Self {
        Self { worker_program: Some(program) }
    }

    pub fn read(&self, path: &Path) -> Result<Publication, BookError> {
        match open(path)? {
            Opened::Epub(mut archive) => epub::read(&mut archive),
            Opened::Comic(mut comic) => comic.read(),
            Opened::Pdf => Ok(Publication {
                format: Format::Pdf,
                page_count: Some(match &self.worker_program {
                    Some(program) => worker::page_count(program, path)?,
                    None => pdf::page_count(path)?,
                }),
                has_media_overlays: false,
                has_cover: true,
                // The titles in PDFs are mostly junk, such as the name of a word processor's file.
                details: Details::default(),
            }),
        }
    }

    /// An encoded image, or [`BookError::NoSuchEntry`] for an EPUB without a cover.
    pub fn cover(&self, path: &Path) -> Result<Vec<u8>, BookError> {
        match (open(path)?, &self.worker_program) {
            (Opened::Epub(mut archive), _) => epub::cover(&mut archive),
            (Opened::Comic(mut comic), _) => comic.cover(),
            (Opened::Pdf, Some(program)) => worker::run(program, Task::Cover, path),
            (Opened::Pdf, None) => pdf::cover(path),
        }
    }

    /// The images of a CBZ or CBR in reading order. Other formats have none.
    pub fn pages(&self, path: &Path) -> Result<Vec<Page>, BookError> {
        match open(path)? {
            Opened::Comic(comic) => Ok(comic.pages()),
            Opened::Epub(_) | Opened::Pdf => Ok(Vec::new()),
        }
    }

    /// The image at a zero-based position in [`Self::pages`].
    pub fn page(&self, path: &Path, index: usize) -> Result<(Page, Vec<u8>), BookError> {
        match open(path)? {
            Opened::Comic(mut comic) => comic.page(index),
            Opened::Epub(_) | Opened::Pdf => Err(BookError::NoSuchEntry),
        }
    }

    /// One entry of an EPUB, by its path from the root of the zip, already percent-decoded.
    pub fn entry(&self, path: &Path, name: &str) -> Result<Vec<u8>, BookError> {
        if name.starts_with('/') || name.contains('\\') || name.split('/').any(|part| part == "..")
        {
            return Err(BookError::BadEntryName);
        }
        match open(path)? {
            Opened::Epub(mut archive) => {
                let entry = archive.find(name).ok_or(BookError::NoSuchEntry)?;
                archive.read(&entry)
            }
            Opened::Comic(_) | Opened::Pdf => Err(BookError::NoSuchEntry),
        }
    }
}

fn open(path: &Path) -> Result<Opened, BookError> {
    Ok(match sniff::container(path)? {
        Container::Pdf => Opened::Pdf,
        Container::Rar => Opened::Comic(Comic::new(Archive::open_rar(path)?, Format::Cbr)?),
        Container::Zip => match Archive::open_zip(path)? {
            archive if epub::is_epub(&archive) => Opened::Epub(archive),
            archive => Opened::Comic(Comic::new(archive, Format::Cbz)?),
        },
    })
}
