//! Brings a database up to date with the migrations inside the binary.

use std::path::{Path, PathBuf};

use diesel::backend::Backend as Dialect;
use diesel::migration::{Migration, MigrationConnection, MigrationSource};
use diesel::pg::Pg;
use diesel::sqlite::Sqlite as SqliteDialect;
use diesel_async::async_connection_wrapper::AsyncConnectionWrapper;
use diesel_async::{AsyncPgConnection, SimpleAsyncConnection};
use diesel_migrations::{EmbeddedMigrations, MigrationHarness, embed_migrations};

use crate::connection::Backend;
use crate::sqlite::{Sqlite, copy_to_folder, off_thread};
use crate::{Conn, Database, Lock, Result, StoreError};

const SQLITE: EmbeddedMigrations = embed_migrations!("../../migrations/sqlite");
const POSTGRES: EmbeddedMigrations = embed_migrations!("../../migrations/postgres");

/// How many of the migrations a database has had.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Format {
    pub applied: usize,
    pub known: usize,
}

impl Database {
    /// Connects and migrates nothing. Fails for a database of a newer release.
    pub(crate) async fn format(&self) -> Result<Format> {
        match self.connect().await? {
            Backend::Sqlite(mut sqlite) => format_of(&mut sqlite.raw, &sorted(SQLITE)?),
            Backend::Postgres(postgres) => with_migrations(*postgres, format_of).await,
        }
    }

    pub(crate) async fn migrate(&self) -> Result<()> {
        match self.connect().await? {
            Backend::Sqlite(mut sqlite) => upgrade_sqlite(&mut sqlite, &sorted(SQLITE)?),
            Backend::Postgres(mut postgres) => {
                // Nodes may start together. The lock ends with the connection.
                let lock = format!("SELECT pg_advisory_lock({})", Lock::Migrations.key());
                postgres.batch_execute(&lock).await?;
                with_migrations(*postgres, |connection, known| {
                    let Format { applied, .. } = format_of(connection, known)?;
                    connection.run_migrations(&known[applied..]).map(drop).map_err(failed)
                })
                .await
            }
        }
    }
}

type Migrations<DB> = [Box<dyn Migration<DB>>];

/// Diesel's migrations need a connection that blocks.
async fn with_migrations<T: Send + 'static>(
    postgres: AsyncPgConnection,
    work: fn(&mut AsyncConnectionWrapper<AsyncPgConnection>, &Migrations<Pg>) -> Result<T>,
) -> Result<T> {
    let mut blocking = AsyncConnectionWrapper::from(postgres);
    off_thread(move || work(&mut blocking, &sorted(POSTGRES)?)).await
}

/// Each migration is one transaction, and follows a backup.
pub(crate) fn upgrade_sqlite(
    Sqlite { raw, file, .. }: &mut Sqlite,
    migrations: &Migrations<SqliteDialect>,
) -> Result<()> {
    let Format { applied, .. } = format_of(raw, migrations)?;
    for migration in &migrations[applied..] {
        if applied > 0 {
            copy_to_folder(raw, &backup_before(file, &**migration))?;
        }
        raw.run_migration(migration).map_err(failed)?;
    }
    Ok(())
}

fn backup_before(file: &Path, migration: &dyn Migration<SqliteDialect>) -> PathBuf {
    file.with_file_name(format!("backups/before-{}", migration.name().version()))
}

/// Gives an empty SQLite database the tables of a format.
pub(crate) fn lay_out(empty: &mut Conn, format: Format) -> Result<()> {
    let raw = &mut empty.sqlite().expect("only called for SQLite").raw;
    raw.setup()?;
    raw.run_migrations(&sorted(SQLITE)?[..format.applied]).map(drop).map_err(failed)
}

pub(crate) fn sorted<DB: Dialect>(
    source: impl MigrationSource<DB>,
) -> Result<Vec<Box<dyn Migration<DB>>>> {
    let mut migrations = source.migrations().map_err(failed)?;
    migrations.sort_by_key(|migration| migration.name().version().as_owned());
    Ok(migrations)
}

fn format_of<DB: Dialect>(
    connection: &mut impl MigrationHarness<DB>,
    known: &Migrations<DB>,
) -> Result<Format> {
    let applied = connection.applied_migrations().map_err(failed)?;
    if !applied.iter().all(|version| known.iter().any(|ours| ours.name().version() == *version)) {
        return Err(StoreError::TooNew);
    }
    Ok(Format { applied: applied.len(), known: known.len() })
}

fn failed(error: impl std::fmt::Display) -> StoreError {
    StoreError::Migration(error.to_string())
}
