//! The vocabulary of Playhouse: ids, events and domain types. No effects.

#[macro_use]
mod column;

mod ids;
mod item;
mod library;
mod media_info;
mod path;
mod time;

#[cfg(feature = "sql")]
pub use column::SqlUuid;
pub use ids::*;
pub use item::*;
pub use library::*;
pub use media_info::*;
pub use path::*;
pub use time::*;
