//! Remuxes generated files and has ffmpeg compare the result with its source.

mod audio;
mod damage;
mod other_writers;
mod support;
mod video;
