//! Serves the text subtitles of a video, embedded or beside it, as WebVTT, SRT and ASS.

mod embedded;
mod error;
mod fonts;
mod name;
mod playlist;
mod renditions;
mod serve;
#[cfg(test)]
mod tests;
mod timeline;
mod track;
mod video;

pub use error::SubtitleError;
pub use name::Name;
pub use renditions::{Rendition, renditions};
pub use serve::{Asset, Subtitles};
pub use video::{Sidecar, Video};
