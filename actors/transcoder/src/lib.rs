//! Serves files as HLS. [`Streaming`] answers requests from any thread; the [`Transcoder`] actor
//! behind it owns every ffmpeg and the cache of segments. What ffmpeg is told, and what the
//! playlists say, is decided in `playhouse-hls`.

mod cache;
mod job;
mod keyframes;
mod limits;
mod pass;
mod process;
mod request;
mod schedule;
mod streaming;
#[cfg(test)]
mod tests;
mod transcoder;

pub use limits::Limits;
pub use request::{Asset, Body, Options, Source, StreamError};
pub use streaming::Streaming;
pub use transcoder::Transcoder;
