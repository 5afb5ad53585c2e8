//! Tests of the `playhouse` binary as its users meet it. One binary, since each costs a link.

mod access;
mod cluster;
mod command_line;
mod harness;
mod playback;
mod scanning;
mod status;
