//! A backup of either database is a SQLite file, which [`Store::copy_to`] can take to PostgreSQL.
//!
//! [`Store::copy_to`]: crate::Store::copy_to

use std::path::Path;

use diesel::sql_types::Text;
use diesel::{QueryableByName, sql_query};
use itertools::Itertools;

use crate::copy::{Line, TABLES};
use crate::prelude::*;
use crate::sqlite::copy_to_folder;
use crate::{Database, Format, migrate};

#[derive(QueryableByName)]
struct Column {
    #[diesel(sql_type = Text)]
    name: String,
    #[diesel(sql_type = Text)]
    kind: String,
}

const COLUMNS: &str = "SELECT quote_ident(column_name) AS name, data_type::text AS kind \
    FROM information_schema.columns WHERE table_schema = current_schema() AND table_name = $1";

impl Column {
    /// How PostgreSQL puts it in a JSON array, and how SQLite takes it from that place.
    fn conversion(&self, place: usize) -> (String, String) {
        let (name, taken) = (&self.name, format!("value ->> {place}"));
        match &*self.kind {
            "uuid" => (format!("encode(uuid_send({name}), 'hex')"), format!("unhex({taken})")),
            "bytea" => (format!("encode({name}, 'hex')"), format!("unhex({taken})")),
            _ => (name.clone(), taken),
        }
    }
}

impl Database {
    /// Writes all rows as they are at one moment, and in the format that they have. Nobody who
    /// writes meanwhile is held up.
    pub async fn back_up_to(&self, folder: &Path) -> Result<()> {
        let format = self.format().await?;
        if format.applied == 0 {
            refuse!("The database {self} is empty; check its name.");
        }
        let mut source = Conn::from_pool(&self.pool(1)).await?;
        if let Some(sqlite) = source.sqlite() {
            return copy_to_folder(&mut sqlite.raw, folder);
        }
        let mut target = Conn::from_pool(&Self::Sqlite(Self::file_in(folder)).pool(1)).await?;
        migrate::lay_out(&mut target, format)?;
        source.execute_sql("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY").await?;
        // Leaving WAL mode makes it one file, which can be read on a disk that cannot be written.
        target.execute_sql("PRAGMA journal_mode = DELETE; PRAGMA synchronous = FULL").await?;
        target.execute_sql("BEGIN; PRAGMA defer_foreign_keys = ON").await?;
        let tables: Vec<Line> = run!(&mut target, load, sql_query(TABLES))?;
        for Line { text: table } in tables {
            copy_table(&mut source, &mut target, &table).await?;
        }
        target.execute_sql("COMMIT").await
    }

    /// Fails for a database that is newer than this program, or a SQLite file that is damaged.
    pub async fn verify(&self) -> Result<Format> {
        let format = self.format().await?;
        if let Self::Sqlite(_) = self {
            let mut conn = Conn::from_pool(&self.pool(1)).await?;
            let check = sql_query("SELECT quick_check AS text FROM pragma_quick_check LIMIT 1");
            let Line { text } = run!(&mut conn, get_result, check)?;
            if text != "ok" || format.applied == 0 {
                refuse!("The database is damaged or empty; restore an earlier backup.");
            }
        }
        Ok(format)
    }
}

async fn copy_table(source: &mut Conn, target: &mut Conn, table: &str) -> Result<()> {
    let columns: Vec<Column> = run!(source, load, sql_query(COLUMNS).bind::<Text, _>(table))?;
    let conversions = columns.iter().enumerate().map(|(place, column)| column.conversion(place));
    let (put, taken): (Vec<_>, Vec<_>) = conversions.unzip();
    let names = columns.iter().map(|column| &column.name).join(", ");
    let insert =
        format!("INSERT INTO {table} ({names}) SELECT {} FROM json_each(?)", taken.join(", "));
    let select = format!("SELECT json_build_array({})::text AS text FROM {table}", put.join(", "));
    source.execute_sql(&format!("DECLARE backed_up NO SCROLL CURSOR FOR {select}")).await?;
    loop {
        let rows: Vec<Line> = run!(source, load, sql_query("FETCH 500 FROM backed_up"))?;
        if rows.is_empty() {
            return source.execute_sql("CLOSE backed_up").await;
        }
        let json = format!("[{}]", rows.iter().map(|row| &row.text).join(","));
        run!(target, execute, sql_query(&insert).bind::<Text, _>(&json))?;
    }
}
