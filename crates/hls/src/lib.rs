//! HLS as pure values: names, playlists, segment grids, ffmpeg plans and the cutting of
//! ffmpeg's output into segments. Nothing here touches a file or a process.

mod codecs;
mod cutter;
#[cfg(test)]
mod fixtures;
mod grid;
mod ladder;
mod master;
mod mp4;
mod name;
mod offer;
mod parts;
mod plan;
mod playlist;
mod time;
mod track;
mod ts;

pub use cutter::{CutError, Cutter, Piece};
pub use grid::Grid;
pub use master::{Master, SubtitleRendition};
pub use mp4::init_section;
pub use name::{Name, UnknownName};
pub use offer::{Offer, Refusal, Taste};
pub use parts::{JoinError, Parts};
pub use plan::{Encoder, Plan, RunUp, Trial};
pub use playlist::{locate_segment, media_playlist, segments_playing};
pub use track::{AudioQuality, Container, Media, Track, VideoQuality};
pub use ts::Transmuxer;

pub const PLAYLIST_CONTENT_TYPE: &str = "application/x-mpegURL";
