//! The actor runtime: the handler contract, supervision, the broker actor and retries.
//!
//! It knows nothing of media. See `docs/architecture.md` for the rules that it keeps.

mod broker;
mod dead_letters;
mod delivery;
mod embedded;
mod ending;
mod feed;
mod handler;
mod handler_actor;
mod health;
mod helpers;
mod rabbit;
mod retry;
mod runtime;
mod scheduler;
mod status_bus;
mod supervisor;
mod suspects;
mod transport;

#[cfg(test)]
mod tests;

pub use dead_letters::Verdict;
pub use handler::{Handler, Handlers};
pub use helpers::NoHelper;
pub use rabbit::Rabbit;
pub use runtime::Runtime;
pub use scheduler::{Schedule, ScheduledJob};
pub use status_bus::StatusBus;
pub use transport::Transport;
