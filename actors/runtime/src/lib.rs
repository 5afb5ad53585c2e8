//! The actor runtime: the handler contract, supervision, the broker actor and retries.
//!
//! It knows nothing of media. See `docs/architecture.md` for the rules that it keeps.

mod broker;
mod delivery;
mod embedded;
mod feed;
mod handler;
mod handler_actor;
mod health;
mod retry;
mod runtime;
mod supervisor;

#[cfg(test)]
mod tests;

pub use handler::{Handler, Handlers};
pub use runtime::Runtime;
