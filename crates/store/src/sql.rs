//! SQL with bound values, for what Diesel's builder cannot say or is only known at run time.

use std::marker::PhantomData;

use diesel::backend::Backend;
use diesel::expression::{
    AppearsOnTable, Expression, SelectableExpression, TypedExpressionType, ValidGrouping,
    is_aggregate,
};
use diesel::query_builder::{AstPass, Query, QueryFragment, QueryId};
use diesel::serialize::ToSql;
use diesel::sql_types::{BigInt, Bool, HasSqlType, Text};
use playhouse_model::*;

use crate::among::Among;

/// Only a `&'static str` becomes SQL text, so nothing that a user has typed can.
#[derive(Debug, Clone, Default)]
pub(crate) struct Sql {
    pieces: Vec<Piece>,
    /// It has too many shapes for each to be kept as a prepared statement.
    varies: bool,
}

#[derive(Debug, Clone)]
enum Piece {
    Words(&'static str),
    Id(ItemId),
    Number(i64),
    Text(String),
}

/// `sql!("SELECT … WHERE id = " {id} " AND " {condition})`
macro_rules! sql {
    (@piece {$value:expr}) => { $value };
    (@piece $words:literal) => { $words };
    ($($piece:tt)+) => { $crate::sql::Sql::default()$(.then(sql!(@piece $piece)))+ };
}

impl Sql {
    pub fn then(mut self, more: impl Into<Self>) -> Self {
        let mut more = more.into();
        self.pieces.append(&mut more.pieces);
        self.varies |= more.varies;
        self
    }

    pub fn joined(parts: impl IntoIterator<Item = impl Into<Self>>, by: &'static str) -> Self {
        let parts = parts.into_iter().map(Into::into);
        let join = |whole: Self, part| Self { varies: true, ..whole.then(by).then(part) };
        parts.reduce(join).unwrap_or_default()
    }

    /// At least the number of its bound values.
    pub fn size(&self) -> usize {
        self.pieces.len()
    }

    /// As a statement whose rows are of type `T`, or an expression of that type.
    pub fn typed<T>(self) -> Typed<T> {
        Typed(self, PhantomData)
    }

    pub fn condition(self) -> Typed<Bool> {
        sql!("(" {self} ")").typed()
    }

    /// As a statement that returns no rows.
    pub fn command(self) -> Typed<()> {
        self.typed()
    }
}

macro_rules! pieces {
    ($($($type:ty),+ => $piece:expr;)+) => {$($(
        impl From<$type> for Sql {
            fn from(value: $type) -> Self {
                let piece: fn($type) -> Piece = $piece;
                Self { pieces: vec![piece(value)], varies: false }
            }
        }
    )+)+};
}

pieces! {
    &'static str => Piece::Words;
    String => Piece::Text;
    i64 => Piece::Number;
    bool => |truth| Piece::Words(if truth { "TRUE" } else { "FALSE" });
    &ReadingPlace => |place| Piece::Text(serde_json::json!(place).to_string());
    Timestamp => |time| Piece::Number(time.0);
    ItemKind => |kind| Piece::Text(kind.to_string());
    ItemId, UserId, LibraryId, DirectoryId, EntryId, PlayQueueId, PlaylistId, WatchStatusId, LeaseId
        => |id| Piece::Id(ItemId(id.0));
}

/// A list in brackets, to follow `IN`.
impl<T: Copy + Into<Sql>> From<&[T]> for Sql {
    fn from(values: &[T]) -> Self {
        match values {
            [] => sql!("(NULL)"),
            some => sql!("(" {Self::joined(some.iter().copied(), ", ")} ")"),
        }
    }
}

impl<T: Copy + Into<Sql>> From<Among<'_, T>> for Sql {
    fn from(Among(values): Among<T>) -> Self {
        values.into()
    }
}

impl<T: Into<Sql>> From<Option<T>> for Sql {
    fn from(value: Option<T>) -> Self {
        value.map_or(sql!("NULL"), Into::into)
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Typed<T>(Sql, PhantomData<fn() -> T>);

impl<T, DB> QueryFragment<DB> for Typed<T>
where
    DB: Backend + HasSqlType<SqlUuid>,
    ItemId: ToSql<SqlUuid, DB>,
    i64: ToSql<BigInt, DB>,
    String: ToSql<Text, DB>,
{
    fn walk_ast<'b>(&'b self, mut out: AstPass<'_, 'b, DB>) -> diesel::QueryResult<()> {
        if self.0.varies {
            out.unsafe_to_cache_prepared();
        }
        for piece in &self.0.pieces {
            match piece {
                Piece::Words(words) => out.push_sql(words),
                Piece::Id(id) => out.push_bind_param::<SqlUuid, _>(id)?,
                Piece::Number(number) => out.push_bind_param::<BigInt, _>(number)?,
                Piece::Text(text) => out.push_bind_param::<Text, _>(text)?,
            }
        }
        Ok(())
    }
}

impl<T> QueryId for Typed<T> {
    type QueryId = ();
    const HAS_STATIC_QUERY_ID: bool = false;
}

impl<T> Query for Typed<T> {
    type SqlType = T;
}

impl<T: TypedExpressionType> Expression for Typed<T> {
    type SqlType = T;
}

impl<T, Group> ValidGrouping<Group> for Typed<T> {
    type IsAggregate = is_aggregate::Never;
}

impl<T: TypedExpressionType, Table> AppearsOnTable<Table> for Typed<T> {}
impl<T: TypedExpressionType, Table> SelectableExpression<Table> for Typed<T> {}
impl<T> diesel::query_dsl::RunQueryDslSupport for Typed<T> {}
