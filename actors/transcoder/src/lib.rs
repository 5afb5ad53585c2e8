//! Serves files as HLS. [`Streaming`] answers requests from any thread; the [`Transcoder`] actor
//! behind it owns every ffmpeg and the cache of segments. What ffmpeg is told, and what the
//! playlists say, is decided in `playhouse-hls`.

mod cache;
mod check_in;
mod handlers;
mod hardware;
mod init_section;
mod job;
mod keyframes;
mod limits;
mod memo;
mod pass;
mod presentation;
mod process;
mod remuxing;
mod request;
mod schedule;
mod streaming;
#[cfg(test)]
mod tests;
mod transcoder;

pub use check_in::Report;
pub use handlers::register;
pub use hardware::try_encoder;
pub use limits::Limits;
pub use playhouse_hls::{Container, Encoder, SubtitleRendition};
pub use request::{Asset, BackgroundPass, Body, Options, Site, Source, StreamError};
pub use streaming::{Streaming, is_encoded_video};
pub use transcoder::Transcoder;
