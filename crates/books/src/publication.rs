//! What is known about a book or comic.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Epub,
    Cbz,
    Cbr,
    Pdf,
}

impl fmt::Display for Format {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Epub => "EPUB",
            Self::Cbz => "CBZ",
            Self::Cbr => "CBR",
            Self::Pdf => "PDF",
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Publication {
    pub format: Format,
    /// An EPUB has no fixed pages.
    pub page_count: Option<u32>,
    /// Whether an EPUB carries narration that is synchronised with its text.
    pub has_media_overlays: bool,
    pub has_cover: bool,
    pub details: Details,
}

/// What the file says about itself. Text is trimmed, never empty and free of NUL.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Details {
    pub title: Option<String>,
    /// Writers only, without illustrators, translators or editors.
    pub authors: Vec<String>,
    pub series: Option<String>,
    pub series_index: Option<f64>,
    /// As written in ComicInfo.xml, where it may be the year in which the series began.
    pub volume: Option<u32>,
    pub year: Option<u16>,
    /// `YYYY-MM-DD`, when the day is known.
    pub released: Option<String>,
    /// Plain text.
    pub description: Option<String>,
    /// An ISO 639-3 code.
    pub language: Option<String>,
    pub genres: Vec<String>,
    pub is_right_to_left: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Page {
    /// The full path in the archive, with forward slashes.
    pub name: String,
    /// Unpacked bytes, as the archive declares them.
    pub size: u64,
}
