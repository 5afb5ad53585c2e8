//! Keeps an insert or an update prepared. Diesel does not, as it cannot know that they have few shapes.

use std::marker::PhantomData;

use diesel::backend::Backend;
use diesel::connection::{DefaultLoadingMode, LoadConnection};
use diesel::query_builder::{AstPass, Query, QueryFragment, QueryId};
use diesel::sql_types::Untyped;
use diesel::sqlite::Sqlite;
use diesel::{QueryResult, SqliteConnection};

/// Each text that the statement can have is kept for as long as its connection.
pub(crate) struct Prepared<Q>(pub Q);

impl<Q: QueryFragment<DB>, DB: Backend> QueryFragment<DB> for Prepared<Q> {
    fn walk_ast<'b>(&'b self, out: AstPass<'_, 'b, DB>) -> QueryResult<()> {
        self.0.walk_ast(out)
    }

    fn is_safe_to_cache_prepared(&self, _: &DB) -> QueryResult<bool> {
        Ok(true)
    }
}

impl<Q> QueryId for Prepared<Q> {
    type QueryId = ();
    const HAS_STATIC_QUERY_ID: bool = false;
}

impl<Q: Query> Query for Prepared<Q> {
    type SqlType = Q::SqlType;
}

impl<Q> diesel::query_dsl::RunQueryDslSupport for Prepared<Q> {}

/// A statement that has one text at its `Site` in the code, and is found again without writing it.
struct Fixed<Q, Site>(Q, PhantomData<Site>);

impl<Q: QueryFragment<Sqlite>, Site> QueryFragment<Sqlite> for Fixed<Q, Site> {
    fn walk_ast<'b>(&'b self, out: AstPass<'_, 'b, Sqlite>) -> QueryResult<()> {
        self.0.walk_ast(out)
    }

    fn is_safe_to_cache_prepared(&self, _: &Sqlite) -> QueryResult<bool> {
        Ok(true)
    }
}

impl<Q, Site: 'static> QueryId for Fixed<Q, Site> {
    type QueryId = Site;
}

impl<Q, Site> Query for Fixed<Q, Site> {
    type SqlType = Untyped;
}

/// `Site` is a type of the caller's own. The statement must bind every column, also those that are
/// `None`: a row type needs `treat_none_as_default_value = false`.
pub(crate) fn execute_fixed<Site: 'static>(
    raw: &mut SqliteConnection,
    statement: impl QueryFragment<Sqlite>,
) -> QueryResult<()> {
    // Diesel's `execute` takes a reference, through which it asks the inner statement again.
    let statement = Fixed::<_, Site>(statement, PhantomData);
    LoadConnection::<DefaultLoadingMode>::load(raw, statement)?.try_for_each(|row| row.map(drop))
}
