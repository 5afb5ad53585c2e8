//! These tests act as players against the actor and the real ffmpeg.

mod errors;
mod passes;
mod player;
mod timeline;
