//! Reads media files: their streams, their keyframes and their pictures.

mod ffmpeg;

pub use ffmpeg::{Ffmpeg, MissingProgram};
