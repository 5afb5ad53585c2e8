//! Finds intros and credits: by the names of chapters, and by the sound that episodes share.
//!
//! [`listen`] makes a [`Print`] of an episode, and [`recognise`] compares that with the prints of
//! its [`neighbours`]. All but `listen` is pure.

mod alignment;
mod chapters;
mod frames;
mod listen;
mod print;
mod recognition;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
#[cfg(test)]
mod tests;

pub use chapters::named_in_chapters;
pub use listen::{ListenError, listen};
pub use print::{Print, SHORTEST_EPISODE_MS};
pub use recognition::{neighbours, recognise};

/// In milliseconds.
pub type Span = std::ops::Range<i64>;
