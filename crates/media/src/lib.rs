//! Reads media files: their streams, keyframes, tags and pictures.
//!
//! Every function blocks, so call it on a worker thread.

mod audio;
mod codec_config;
mod codec_string;
pub mod embedded;
mod ffmpeg;
mod ffprobe;
mod fingerprint;
mod input;
pub mod matroska;
pub mod mp4;
pub mod picture;
mod picture_format;
mod probe;
pub mod process;
mod sequence_header;
pub mod source;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
mod tone_mapping;

pub use audio::{ArtistCredit, ArtistRules, AudioFile, Tags, read_audio};
pub use ffmpeg::{Ffmpeg, MissingProgram};
pub use fingerprint::fingerprint;
pub use input::{Input, RemoteFile, input_arguments};
pub use picture::{PictureError, PictureFile, PictureSource, Pictures, scaled_jpeg};
pub use probe::{ProbeError, keyframes, probe};
pub use tone_mapping::tone_mapping_filter;
