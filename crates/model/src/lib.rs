//! The vocabulary of Playhouse: ids, events and domain types. No effects.

#[macro_use]
mod column;

mod account;
mod description;
mod duties;
mod event;
pub mod events;
mod file;
mod filter;
mod ids;
mod item;
mod library;
mod media_info;
mod path;
mod preferences;
mod progress;
mod sharing;
pub mod status;
mod survey;
mod time;
pub mod together;

pub use account::*;
#[cfg(feature = "sql")]
pub use column::SqlUuid;
#[cfg(feature = "sql")]
use column::sql;
pub use description::*;
pub use duties::*;
pub use event::*;
pub use file::*;
pub use filter::*;
pub use ids::*;
pub use item::*;
pub use library::*;
pub use media_info::*;
pub use path::*;
pub use preferences::*;
pub use progress::*;
pub use sharing::*;
pub use survey::*;
pub use time::*;
