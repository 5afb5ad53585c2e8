//! Every query of Playhouse, written once for SQLite and PostgreSQL.
//!
//! Reads are methods of [`Conn`] and writes are methods of [`Tx`]. Whatever reads the catalogue on
//! behalf of a user takes a [`Viewer`], which holds the one access rule.

#[macro_use]
mod connection;
#[macro_use]
mod sql;
#[macro_use]
mod schema;

mod among;
mod anchors;
mod backup;
mod browse;
mod catalogue;
mod changes;
mod continue_watching;
mod copy;
mod credits;
mod descriptions;
mod devices;
mod directories;
mod edits;
mod entries;
mod error;
mod extractions;
mod files;
mod filters;
mod images;
mod item_counts;
mod libraries;
mod matches;
mod migrate;
mod node_tokens;
mod nodes;
mod opinions;
mod outbox;
mod pages;
mod people;
mod play_queues;
mod playlists;
pub mod podcasts;
mod prepared;
mod progress;
mod provider_keys;
mod purge;
mod queue_sources;
mod ranks;
mod reading;
mod saved_views;
mod schedules;
pub mod search;
mod segments;
mod service_turns;
mod sound_prints;
mod sqlite;
mod store;
mod subtitles;
mod surveys;
pub mod tally;
mod tokens;
mod transaction;
mod user_settings;
mod users;
mod viewer;
mod watch;

#[cfg(any(test, feature = "testing"))]
pub mod testing;
#[cfg(test)]
mod tests;

pub use anchors::*;
pub use browse::*;
pub use catalogue::*;
pub use connection::{Conn, Database};
pub use continue_watching::*;
pub use credits::*;
pub use descriptions::*;
pub use devices::*;
pub use directories::*;
pub use edits::*;
pub use entries::*;
pub use error::*;
pub use extractions::*;
pub use files::*;
pub use images::*;
pub use matches::*;
pub use migrate::Format;
pub use node_tokens::*;
pub use nodes::*;
pub use opinions::*;
pub use outbox::*;
pub use pages::*;
pub use people::*;
pub use play_queues::*;
pub use playlists::*;
pub use queue_sources::*;
pub use ranks::*;
pub use reading::*;
pub use saved_views::*;
pub use segments::*;
pub use sound_prints::*;
pub use store::*;
pub use subtitles::*;
pub use tokens::*;
pub use transaction::*;
pub use users::*;
pub use viewer::*;
pub use watch::*;

/// What every module of queries needs. Diesel's own prelude would bring its blocking `load`.
mod prelude {
    pub use diesel::prelude::{
        BoolExpressionMethods, ExpressionMethods, Insertable, JoinOnDsl, NullableExpressionMethods,
        OptionalExtension, QueryDsl, Queryable, Selectable, SelectableHelper,
    };
    pub use diesel::upsert::excluded;
    pub use diesel::{delete, insert_into, update};
    pub use playhouse_model::*;

    pub(crate) use crate::among::Among;
    pub(crate) use crate::error::refuse;
    pub(crate) use crate::prepared::Prepared;
    pub(crate) use crate::schema::*;
    pub(crate) use crate::sql::Sql;
    pub use crate::{Conn, Result, Sight, Tx, Viewer};
}
