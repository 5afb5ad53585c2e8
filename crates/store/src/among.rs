//! Lists after `IN` whose statements stay prepared. Diesel's own are parsed and planned at every
//! use on SQLite, which takes longer than most of them run.

use diesel::expression::array_comparison::{AsInExpression, InExpression, Many};
use diesel::expression::{
    AppearsOnTable, AsExpression, Expression, SelectableExpression, TypedExpressionType,
    ValidGrouping, expression_types, is_aggregate,
};
use diesel::pg::Pg;
use diesel::query_builder::{AstPass, QueryFragment, QueryId};
use diesel::serialize::ToSql;
use diesel::sql_types::{HasSqlType, SqlType};
use diesel::sqlite::Sqlite;

/// A list is filled up to one of these with its last value, so that a query has few shapes.
const PREPARED_LENGTHS: [usize; 5] = [1, 4, 16, 64, 256];

/// The argument of `eq_any`.
#[derive(Debug)]
pub(crate) struct Among<'a, T>(pub &'a [T]);

impl<T> Clone for Among<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Among<'_, T> {}

#[derive(Debug, Clone)]
pub(crate) struct List<ST, T>(Many<ST, T>);

impl<'a, T, ST> AsInExpression<ST> for Among<'a, T>
where
    &'a T: AsExpression<ST>,
    ST: SqlType + TypedExpressionType,
{
    type InExpression = List<ST, &'a T>;

    fn as_in_expression(self) -> Self::InExpression {
        List(self.0.as_in_expression())
    }
}

impl<ST: SqlType, T> InExpression for List<ST, T> {
    type SqlType = ST;

    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn is_array(&self) -> bool {
        false
    }
}

impl<ST, T: ToSql<ST, Sqlite>> QueryFragment<Sqlite> for List<ST, T>
where
    Sqlite: HasSqlType<ST>,
{
    fn walk_ast<'b>(&'b self, mut out: AstPass<'_, 'b, Sqlite>) -> diesel::QueryResult<()> {
        let values = &self.0.values;
        let length = PREPARED_LENGTHS.into_iter().find(|&length| length >= values.len());
        if length.is_none() {
            out.unsafe_to_cache_prepared();
        }
        let filled = values.iter().chain(values.last().into_iter().cycle());
        for (position, value) in filled.take(length.unwrap_or(values.len())).enumerate() {
            if position > 0 {
                out.push_sql(", ");
            }
            out.push_bind_param(value)?;
        }
        Ok(())
    }
}

/// One array, whatever its length.
impl<ST, T> QueryFragment<Pg> for List<ST, T>
where
    Many<ST, T>: QueryFragment<Pg>,
{
    fn walk_ast<'b>(&'b self, out: AstPass<'_, 'b, Pg>) -> diesel::QueryResult<()> {
        self.0.walk_ast(out)
    }
}

impl<ST, T> QueryId for List<ST, T> {
    type QueryId = ();
    const HAS_STATIC_QUERY_ID: bool = false;
}

impl<ST, T> Expression for List<ST, T> {
    type SqlType = expression_types::NotSelectable;
}

impl<ST, T, Group> ValidGrouping<Group> for List<ST, T> {
    type IsAggregate = is_aggregate::Never;
}

impl<ST, T, Table> AppearsOnTable<Table> for List<ST, T> {}
impl<ST, T, Table> SelectableExpression<Table> for List<ST, T> {}
