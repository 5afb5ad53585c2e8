//! How model types are stored in a column, on both databases.
//!
//! The orphan rule keeps these impls here and not in the store.

/// A UUID column: `uuid` on PostgreSQL, a 16-byte blob on SQLite.
#[cfg(feature = "sql")]
#[derive(Debug, Clone, Copy, diesel::sql_types::SqlType, diesel::query_builder::QueryId)]
#[diesel(postgres_type(oid = 2950, array_oid = 2951), sqlite_type(name = "Binary"))]
pub struct SqlUuid;

/// Short names for the attribute that every column type carries.
#[cfg(feature = "sql")]
pub(crate) mod sql {
    pub use diesel::deserialize::FromSqlRow as Read;
    pub use diesel::expression::AsExpression as Bind;
    pub use diesel::sql_types::{BigInt, Text};

    pub use super::SqlUuid as Uuid;
}

/// Makes `$type` a column value of `$sql_type`, encoded as `$raw` is encoded for `$raw_sql_type`.
macro_rules! column {
    ($type:ty as $sql_type:ty, via $raw:ty as $raw_sql_type:ty, $to_raw:expr, $from_raw:expr) => {
        #[cfg(feature = "sql")]
        const _: () = {
            use diesel::backend::Backend;
            use diesel::deserialize::{self, FromSql};
            use diesel::pg::Pg;
            use diesel::serialize::{self, IsNull, Output, ToSql};
            use diesel::sqlite::Sqlite;

            const TO_RAW: fn(&$type) -> $raw = $to_raw;
            const FROM_RAW: fn($raw) -> deserialize::Result<$type> = $from_raw;

            impl ToSql<$sql_type, Pg> for $type {
                fn to_sql<'b>(&'b self, out: &mut Output<'b, '_, Pg>) -> serialize::Result {
                    ToSql::<$raw_sql_type, Pg>::to_sql(&TO_RAW(self), &mut out.reborrow())
                }
            }

            impl ToSql<$sql_type, Sqlite> for $type {
                fn to_sql<'b>(&'b self, out: &mut Output<'b, '_, Sqlite>) -> serialize::Result {
                    out.set_value(TO_RAW(self));
                    Ok(IsNull::No)
                }
            }

            impl<DB: Backend> FromSql<$sql_type, DB> for $type
            where
                $raw: FromSql<$raw_sql_type, DB>,
            {
                fn from_sql(value: DB::RawValue<'_>) -> deserialize::Result<Self> {
                    FROM_RAW(<$raw>::from_sql(value)?)
                }
            }
        };
    };
}

/// Stores a type as the text of its `Display`, read back by its `FromStr`.
macro_rules! text_column {
    ($($type:ty),+) => {$(
        column!(
            $type as diesel::sql_types::Text, via String as diesel::sql_types::Text,
            |value| value.to_string(),
            |text| Ok(text.parse()?)
        );
    )+};
}

/// Stores a type as JSON text.
macro_rules! json_column {
    ($($type:ty),+) => {$(
        column!(
            $type as diesel::sql_types::Text, via String as diesel::sql_types::Text,
            |value| serde_json::to_string(value).expect("plain data serialises"),
            |text| Ok(serde_json::from_str(&text)?)
        );
    )+};
}

/// Declares a type that is stored as JSON text.
macro_rules! json_type {
    ($(#[$meta:meta])* pub $sort:tt $name:ident { $($body:tt)* }) => {
        #[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "sql", derive($crate::sql::Bind, $crate::sql::Read))]
        #[cfg_attr(feature = "sql", diesel(sql_type = $crate::sql::Text))]
        $(#[$meta])*
        pub $sort $name { $($body)* }

        json_column!($name);
    };
}

/// Declares a fieldless enum that is written in snake case in settings, JSON and columns.
macro_rules! word_enum {
    ($(#[$meta:meta])* pub enum $name:ident { $($body:tt)* }) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize)]
        #[derive(strum::Display, strum::EnumString, strum::VariantArray)]
        #[cfg_attr(feature = "sql", derive($crate::sql::Bind, $crate::sql::Read))]
        #[cfg_attr(feature = "sql", diesel(sql_type = $crate::sql::Text))]
        #[serde(rename_all = "snake_case")]
        #[strum(serialize_all = "snake_case", ascii_case_insensitive)]
        pub enum $name { $($body)* }

        text_column!($name);
    };
}
