//! The change log, and what search indexes read from the catalogue.

mod log;
mod sources;

pub use log::*;
pub use sources::*;
