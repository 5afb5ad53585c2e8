//! The `playhouse` command.

mod cli;
mod commands;
mod data_folder;
mod jobs;
mod memory;
mod node;
mod settings;
mod web;

use std::io::IsTerminal;
use std::process::ExitCode;

use clap::Parser;
use rustix::fs::Mode;
use tracing_subscriber::EnvFilter;

fn main() -> ExitCode {
    // The database holds password hashes and what everyone has watched, in whichever folder it is.
    rustix::process::umask(Mode::RWXG | Mode::RWXO);
    let command = cli::Command::parse();
    // lapin logs every attempt to connect as an error. The broker actor says it once a minute.
    let filter =
        EnvFilter::try_from_env("PLAYHOUSE_LOG").unwrap_or_else(|_| "warn,lapin=off".into());
    let colours = std::io::stderr().is_terminal();
    tracing_subscriber::fmt()
        .with_env_filter(filter)
        .with_ansi(colours)
        .with_writer(std::io::stderr)
        .init();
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
