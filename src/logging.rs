//! What is written to standard error.

use std::io::{IsTerminal, stderr};

use tracing::Level;
use tracing_subscriber::EnvFilter;
use tracing_subscriber::filter::filter_fn;
use tracing_subscriber::prelude::*;

pub fn start() {
    // lapin logs every attempt to connect as an error. The broker actor says it once a minute.
    let wanted =
        EnvFilter::try_from_env("PLAYHOUSE_LOG").unwrap_or_else(|_| "warn,lapin=off".into());
    // Below warnings, libraries log what they send: passwords, keys and addresses with tokens.
    let safe = filter_fn(|it| *it.level() <= Level::WARN || it.target().starts_with("playhouse"));
    let lines = tracing_subscriber::fmt::layer().with_ansi(stderr().is_terminal());
    // It would report a full disk by writing to it again, and panic.
    let lines = lines.with_writer(stderr).log_internal_errors(false);
    tracing_subscriber::registry().with(lines).with(safe).with(wanted).init();
}
