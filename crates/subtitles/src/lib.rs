//! Serves the subtitles of a video, embedded or beside it, as WebVTT, SRT and ASS.

mod embedded;
mod error;
mod extractor;
mod fonts;
mod name;
mod playlist;
mod reading;
mod renditions;
mod serve;
mod shelves;
#[cfg(test)]
mod tests;
mod timeline;
mod track;
mod video;

pub use embedded::Embedded;
pub use error::SubtitleError;
pub use extractor::Extractor;
pub use name::Name;
pub use playhouse_ocr::is_recognisable;
pub use reading::{Order, Outcome, Setback, is_extractable};
pub use renditions::{Rendition, renditions};
pub use serve::{Asset, serve};
pub use shelves::StreamKey;
pub use video::{Sidecar, Video};
