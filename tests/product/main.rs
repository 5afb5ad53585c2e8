//! Tests of the `playhouse` binary as its users meet it. One binary, since each costs a link.

mod access;
mod books;
mod cluster;
mod command_line;
mod harness;
mod music;
mod nothing_lost;
mod playback;
mod scanning;
mod sidecars;
mod sign_in;
mod status;
mod streaming;
mod videos;
mod watching;
