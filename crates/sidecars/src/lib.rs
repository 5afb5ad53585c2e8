//! Reads the text files that people keep beside their media: NFO, subtitles and lyrics.
//!
//! The readers block, never write, and refuse files beyond the `MAX_*` limits. No text that they
//! return holds a NUL.

mod error;
mod limits;
mod lyrics;
mod nfo;
mod subtitles;
#[cfg(test)]
mod tests;
mod text;

pub use error::SidecarError;
pub use limits::{
    MAX_LYRICS_BYTES, MAX_NFO_BYTES, MAX_NFO_DEPTH, MAX_NFO_ELEMENTS, MAX_SUBTITLE_BYTES,
};
pub use lyrics::read_lyrics;
pub use nfo::{Actor, Nfo, read_nfo};
pub use subtitles::{Cue, Script, Subtitles, read_subtitles, webvtt_timing};
pub use text::decode_text;
