//! Tests of the `playhouse` binary as its users meet it. One binary, since each costs a link.

mod access;
mod books;
mod cluster;
mod command_line;
mod extraction;
mod harness;
mod lists;
mod metadata;
mod music;
mod nothing_lost;
mod playback;
mod podcasts;
mod progress;
mod queues;
mod restricted;
mod scanning;
mod search;
mod sidecars;
mod sign_in;
mod statements;
mod status;
mod streaming;
mod together;
mod videos;
mod watching;
