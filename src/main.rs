//! The `playhouse` command.

mod cli;
mod commands;
mod data_folder;
mod jobs;
mod logging;
mod memory;
mod node;
mod settings;
mod stopping;
mod web;

use std::process::ExitCode;

use clap::Parser;
use rustix::fs::Mode;

fn main() -> ExitCode {
    // The database holds password hashes and what everyone has watched, in whichever folder it is.
    rustix::process::umask(Mode::RWXG | Mode::RWXO);
    let command = cli::Command::parse();
    logging::start();
    match commands::run(command) {
        Ok(code) => code,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error:#}");
            ExitCode::FAILURE
        }
    }
}

/// The reader of the output, such as `head`, has seen enough.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .downcast_ref::<std::io::Error>()
        .is_some_and(|error| error.kind() == std::io::ErrorKind::BrokenPipe)
}
