//! Every query of Playhouse, written once for SQLite and PostgreSQL.
//!
//! Reads are methods of [`Conn`] and writes are methods of [`Tx`]. Whatever reads the catalogue on
//! behalf of a user takes a [`Viewer`], which holds the one access rule.

#[macro_use]
mod connection;

mod anchors;
mod browse;
mod catalogue;
mod copy;
mod credits;
mod descriptions;
mod directories;
mod error;
mod files;
mod images;
mod libraries;
mod migrate;
mod nodes;
mod outbox;
mod play_queues;
mod purge;
mod schedules;
mod schema;
mod store;
mod subtitles;
mod tokens;
mod transaction;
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
pub use credits::*;
pub use descriptions::*;
pub use directories::*;
pub use error::*;
pub use files::*;
pub use images::*;
pub use libraries::*;
pub use nodes::*;
pub use outbox::*;
pub use play_queues::*;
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

    pub(crate) use crate::schema::*;
    pub use crate::{Conn, Result, Sight, Tx, Viewer};
}
