//! Reads media files: their streams, keyframes, tags and pictures.
//!
//! Every function blocks, so call it on a worker thread.

mod audio;
mod codec_config;
mod codec_string;
mod ffmpeg;
mod ffprobe;
mod fingerprint;
mod matroska;
mod mp4;
pub mod picture;
mod probe;
mod process;
mod source;
#[cfg(any(test, feature = "testing"))]
pub mod testing;

pub use audio::{ArtistCredit, ArtistRules, AudioFile, Tags, read_audio};
pub use ffmpeg::{Ffmpeg, MissingProgram, input_arguments};
pub use fingerprint::fingerprint;
pub use picture::{PictureError, PictureFile, PictureSource, Pictures, scaled_jpeg};
pub use probe::{ProbeError, keyframes, probe};
