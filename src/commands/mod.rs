//! One file for each command.

mod db;
mod explain;
mod scan;
mod serve;
mod user;

use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;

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
        Command::Db(command) => in_actor_system(db::run(command)),
        Command::Explain { json, kind, paths } => explain::run(kind, &paths, json),
        Command::Schema => {
            Ok(std::io::stdout().write_all(playhouse_api::schema_text().as_bytes())?)
        }
    }?;
    Ok(ExitCode::SUCCESS)
}

fn in_actor_system(command: impl Future<Output = Result<()>>) -> Result<()> {
    actix::System::new().block_on(command)
}

/// Ends at Ctrl-C, or when a service manager asks the process to stop.
fn stop_signal() -> Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) =
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}
