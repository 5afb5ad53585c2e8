//! Copies an embedded database to PostgreSQL.
//!
//! Tables and columns come from the databases themselves, so a new one cannot be forgotten.

use diesel::connection::DefaultLoadingMode;
use diesel::sql_types::Text;
use diesel::{QueryableByName, sql_query};
use tokio::sync::mpsc;

use crate::prelude::*;
use crate::sqlite::off_thread;
use crate::{Lock, Store};

const ROWS_PER_STATEMENT: usize = 2000;

#[derive(QueryableByName)]
pub(crate) struct Line {
    #[diesel(sql_type = Text)]
    pub text: String,
}

/// In the order of their creation, which puts each after those that it refers to.
pub(crate) const TABLES: &str = "SELECT name AS text FROM sqlite_master \
    WHERE type = 'table' AND name NOT GLOB 'sqlite_*' AND name NOT GLOB '__*' ORDER BY rowid";

/// For each column, the arguments of SQLite's `json_object` that spell it as PostgreSQL reads it.
const COLUMNS: &str = r"SELECT format('%L, ', column_name) || format(CASE data_type
        WHEN 'uuid' THEN 'nullif(hex(%I), '''')'
        WHEN 'bytea' THEN 'iif(%1$I IS NULL, NULL, ''\x'' || hex(%1$I))'
        ELSE '%I' END, column_name) AS text
    FROM information_schema.columns WHERE table_schema = current_schema() AND table_name = $1";

const CONTINUE_OUTBOX: &str =
    "SELECT setval(pg_get_serial_sequence('outbox', 'sequence'), max(sequence)) FROM outbox";

impl Store {
    /// Copies every row, or none. Returns how many there were.
    pub async fn copy_to(&self, target: &Store) -> Result<usize> {
        let mut tx = target.write().await?;
        tx.lock(Lock::Layout).await?;
        if !tx.nodes().await?.is_empty() || !tx.users().await?.is_empty() {
            refuse!("The database {} is in use already; copy to an empty one.", target.database());
        }
        tx.execute_sql("SET CONSTRAINTS ALL DEFERRED").await?;
        // As a transaction, so that nothing is written between one table and the next.
        let mut source = self.write().await?;
        let tables: Vec<Line> = run!(&mut source, load, sql_query(TABLES))?;
        let mut copied = 0;
        for Line { text: table } in tables {
            let columns: Vec<Line> =
                run!(&mut tx, load, sql_query(COLUMNS).bind::<Text, _>(&table))?;
            let columns: Vec<_> = columns.into_iter().map(|line| line.text).collect();
            let (sender, receiver) = mpsc::channel(ROWS_PER_STATEMENT);
            let select = format!("SELECT json_object({}) AS text FROM {table}", columns.join(", "));
            let (read, written) = tokio::join!(
                read_rows(source, select, sender),
                write_rows(&mut tx, &table, receiver)
            );
            copied += written?;
            source = read?;
        }
        tx.execute_sql(CONTINUE_OUTBOX).await?;
        // Until autovacuum came round, queries would be planned for empty tables.
        tx.execute_sql("ANALYZE").await?;
        tx.commit().await?;
        Ok(copied)
    }
}

async fn read_rows(mut source: Tx, select: String, rows: mpsc::Sender<String>) -> Result<Tx> {
    off_thread(move || {
        let Some(sqlite) = source.sqlite() else {
            refuse!("Only an embedded database can be copied.")
        };
        let query = sql_query(select);
        for row in
            diesel::RunQueryDsl::load_iter::<Line, DefaultLoadingMode>(query, &mut sqlite.raw)?
        {
            // The writer has failed, and says why.
            if rows.blocking_send(row?.text).is_err() {
                break;
            }
        }
        Ok(source)
    })
    .await
}

async fn write_rows(
    target: &mut Conn,
    table: &str,
    mut rows: mpsc::Receiver<String>,
) -> Result<usize> {
    let insert = format!(
        "INSERT INTO {table} SELECT * FROM json_populate_recordset(NULL::{table}, $1::json)"
    );
    let (mut chunk, mut written) = (Vec::new(), 0);
    while rows.recv_many(&mut chunk, ROWS_PER_STATEMENT).await > 0 {
        let json = format!("[{}]", std::mem::take(&mut chunk).join(","));
        written += run!(target, execute, sql_query(&insert).bind::<Text, _>(&json))?;
    }
    Ok(written)
}
