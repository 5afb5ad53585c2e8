//! HLS as pure values: names, playlists, segment grids, ffmpeg plans and the cutting of
//! ffmpeg's output into segments. Nothing here touches a file or a process.

mod cutter;
#[cfg(test)]
mod fixtures;
mod grid;
mod ladder;
mod master;
mod name;
mod offer;
mod packet;
mod parts;
mod plan;
mod playlist;
mod time;

pub use cutter::{CutError, Cutter, Piece};
pub use grid::Grid;
pub use master::master_playlist;
pub use name::{AudioQuality, Name, Track, UnknownName, VideoQuality};
pub use offer::{Offer, has_index};
pub use parts::{JoinError, Parts};
pub use plan::{Plan, RunUp};
pub use playlist::{locate_segment, media_playlist};

pub const PLAYLIST_CONTENT_TYPE: &str = "application/x-mpegURL";
pub const SEGMENT_CONTENT_TYPE: &str = "video/MP2T";
