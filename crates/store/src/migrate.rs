//! Brings a database up to date with the migrations inside the binary.

use std::path::{Path, PathBuf};

use diesel::SqliteConnection;
use diesel::backend::Backend as Dialect;
use diesel::migration::{Migration, MigrationSource};
use diesel::pg::Pg;
use diesel::sqlite::Sqlite;
use diesel_async::async_connection_wrapper::AsyncConnectionWrapper;
use diesel_migrations::{EmbeddedMigrations, MigrationHarness, embed_migrations};

use crate::connection::Backend;
use crate::sqlite::{copy_to_folder, off_thread};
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
            Backend::Postgres(postgres) => {
                let mut blocking = AsyncConnectionWrapper::<_>::from(*postgres);
                off_thread(move || format_of(&mut blocking, &sorted::<Pg>(POSTGRES)?)).await
            }
        }
    }

    pub(crate) async fn migrate(&self) -> Result<()> {
        match (self.connect().await?, self) {
            (Backend::Sqlite(mut sqlite), Self::Sqlite(file)) => {
                upgrade_sqlite(&mut sqlite.raw, file, &sorted(SQLITE)?)
            }
            (Backend::Sqlite(_), Self::Postgres(_)) => {
                unreachable!("each connects to its own kind")
            }
            (Backend::Postgres(mut postgres), _) => {
                // Nodes may start together. The lock ends with the connection.
                let lock = format!("SELECT pg_advisory_lock({})", Lock::Migrations.key());
                diesel_async::SimpleAsyncConnection::batch_execute(&mut *postgres, &lock).await?;
                let mut blocking = AsyncConnectionWrapper::<_>::from(*postgres);
                off_thread(move || {
                    let migrations = sorted::<Pg>(POSTGRES)?;
                    let Format { applied, .. } = format_of(&mut blocking, &migrations)?;
                    blocking.run_migrations(&migrations[applied..]).map(drop).map_err(failed)
                })
                .await
            }
        }
    }
}

type Migrations<DB> = [Box<dyn Migration<DB>>];

/// Each migration is one transaction, and follows a backup.
pub(crate) fn upgrade_sqlite(
    connection: &mut SqliteConnection,
    file: &Path,
    migrations: &Migrations<Sqlite>,
) -> Result<()> {
    let Format { applied, .. } = format_of(connection, migrations)?;
    for migration in &migrations[applied..] {
        if applied > 0 {
            copy_to_folder(connection, &backup_before(file, &**migration))?;
        }
        connection.run_migration(migration).map_err(failed)?;
    }
    Ok(())
}

fn backup_before(file: &Path, migration: &dyn Migration<Sqlite>) -> PathBuf {
    file.with_file_name(format!("backups/before-{}", migration.name().version()))
}

/// Gives an empty SQLite database the tables of a format.
pub(crate) fn lay_out(empty: &mut Conn, format: Format) -> Result<()> {
    let raw = &mut empty.sqlite().expect("only called for SQLite").raw;
    upgrade_sqlite(raw, Path::new(""), &sorted(SQLITE)?[..format.applied])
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
