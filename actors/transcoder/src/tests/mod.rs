//! These tests act as players against the actor and the real ffmpeg.

mod audio_files;
mod errors;
mod measure;
mod parts;
mod passes;
mod player;
mod timeline;
