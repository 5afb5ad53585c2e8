//! These tests act as players against the actor and the real ffmpeg.

mod audio_files;
mod background;
mod errors;
mod hardware;
mod measure;
mod parts;
mod passes;
mod picture;
mod player;
mod seeking;
mod timeline;
