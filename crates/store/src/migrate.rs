//! Brings a database up to date with the migrations inside the binary.

use deadpool::managed::Object;
use diesel::backend::Backend as Dialect;
use diesel::migration::MigrationSource;
use diesel_async::async_connection_wrapper::AsyncConnectionWrapper;
use diesel_migrations::{EmbeddedMigrations, MigrationHarness, embed_migrations};

use crate::connection::{Backend, Pool};
use crate::sqlite::off_thread;
use crate::{Conn, Lock, Result, StoreError};

const SQLITE: EmbeddedMigrations = embed_migrations!("../../migrations/sqlite");
const POSTGRES: EmbeddedMigrations = embed_migrations!("../../migrations/postgres");

pub(crate) async fn run(pool: &Pool) -> Result<()> {
    let mut conn = Conn::from_pool(pool).await?;
    if conn.is_postgres() {
        // Nodes may start together. The lock ends with the connection.
        conn.execute_sql(&format!("SELECT pg_advisory_lock({})", Lock::Migrations.key())).await?;
    }
    if let Some(sqlite) = conn.sqlite() {
        return apply(&mut sqlite.raw, SQLITE);
    }
    let Some(Backend::Postgres(postgres)) = conn.pooled.take().map(Object::take) else {
        unreachable!("the other backend has returned")
    };
    let blocking = move || apply(&mut AsyncConnectionWrapper::<_>::from(*postgres), POSTGRES);
    off_thread(blocking).await
}

fn apply<DB: Dialect>(
    connection: &mut impl MigrationHarness<DB>,
    migrations: EmbeddedMigrations,
) -> Result<()> {
    let known = MigrationSource::<DB>::migrations(&migrations).map_err(failed)?;
    let applied = connection.applied_migrations().map_err(failed)?;
    if !applied.iter().all(|version| known.iter().any(|ours| ours.name().version() == *version)) {
        return Err(StoreError::TooNew);
    }
    connection.run_pending_migrations(migrations).map(drop).map_err(failed)
}

fn failed(error: impl std::fmt::Display) -> StoreError {
    StoreError::Migration(error.to_string())
}
