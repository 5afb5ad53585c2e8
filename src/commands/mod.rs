//! One file for each command.

mod backup;
mod db;
mod doctor;
mod explain;
mod scan;
mod serve;
mod user;

use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;
use clap::CommandFactory;

use crate::cli::Command;
use crate::settings::Settings;

pub fn run(command: Command) -> Result<ExitCode> {
    match command {
        Command::ReadBook { arguments } => return Ok(playhouse_books::worker_main(&arguments)),
        Command::Serve { listen, node } => {
            in_actor_system(serve::run(Settings::of_node(node, listen)?))
        }
        Command::Scan(node) => in_actor_system(scan::run(Settings::of_node(node, None)?)),
        Command::User(command) => in_actor_system(user::run(command)),
        Command::Doctor(node) => in_actor_system(doctor::run(Settings::of_node(node, None)?)),
        Command::Backup { folder, store } => {
            in_actor_system(backup::back_up(Settings::of_store(store)?, &folder))
        }
        Command::Restore { folder, store } => {
            in_actor_system(backup::restore(Settings::of_store(store)?, &folder))
        }
        Command::Db(command) => in_actor_system(db::run(command)),
        Command::Explain { json, kind, paths } => explain::run(kind, &paths, json),
        Command::Schema => print(playhouse_api::schema_text().as_bytes()),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), "playhouse", &mut script);
            print(&script)
        }
    }?;
    Ok(ExitCode::SUCCESS)
}

/// Unlike `print!`, it does not panic when the reader has gone.
fn print(output: &[u8]) -> Result<()> {
    Ok(std::io::stdout().write_all(output)?)
}

fn in_actor_system(command: impl Future<Output = Result<()>>) -> Result<()> {
    actix::System::new().block_on(command)
}
