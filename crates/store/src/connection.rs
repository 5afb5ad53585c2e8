//! A pooled connection to either database, and the macros that run one query on both.

use std::path::{Path, PathBuf};
use std::time::Duration;

use deadpool::managed::{self, Metrics, Object, QueueMode, RecycleError, RecycleResult};
use diesel_async::pooled_connection::PoolableConnection;
use diesel_async::{AsyncConnection, AsyncPgConnection, SimpleAsyncConnection};
use tokio::runtime::Handle;
use url::Url;

use crate::error::unreachable;
use crate::sqlite::{Sqlite, off_thread};
use crate::{Result, StoreError};

/// SQLite's limit on values in one statement. PostgreSQL allows twice as many.
pub(crate) const MAX_BINDS: usize = 32_000;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);

/// A node that freezes or is cut off must not keep the cluster's locks. Compiling a query takes
/// longer than any of ours runs.
const POSTGRES_SETTINGS: &str = "SET idle_in_transaction_session_timeout = '60s'; SET jit = off";

/// Where the data lives.
#[derive(Clone, PartialEq, Eq)]
pub enum Database {
    Sqlite(PathBuf),
    Postgres(Url),
}

impl Database {
    /// The embedded database of a data folder, or of a backup.
    pub fn file_in(folder: &Path) -> PathBuf {
        folder.join("playhouse.db")
    }
}

impl std::fmt::Display for Database {
    /// Leaves out the password, which a URL can also carry in its query.
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Sqlite(path) => path.display().fmt(formatter),
            Self::Postgres(url) => {
                let host_and_path = &url[url::Position::BeforeHost..url::Position::AfterPath];
                write!(formatter, "postgres://{host_and_path}")
            }
        }
    }
}

pub(crate) enum Backend {
    Postgres(Box<AsyncPgConnection>),
    Sqlite(Box<Sqlite>),
}

pub(crate) struct Connector {
    database: Database,
    /// Drives PostgreSQL sockets, so that they outlive the thread that happened to open them.
    runtime: Handle,
}

impl Database {
    pub(crate) async fn connect(&self) -> Result<Backend> {
        self.connect_on(&Handle::current()).await
    }

    async fn connect_on(&self, runtime: &Handle) -> Result<Backend> {
        match self {
            Self::Sqlite(path) => {
                let path = path.clone();
                Ok(Backend::Sqlite(Box::new(off_thread(move || Sqlite::open(&path)).await?)))
            }
            Self::Postgres(url) => {
                let url = url.to_string();
                let connecting =
                    runtime.spawn(async move { AsyncPgConnection::establish(&url).await });
                let mut connection = tokio::time::timeout(CONNECT_TIMEOUT, connecting)
                    .await
                    .map_err(|_| unreachable("no answer in time"))?
                    .map_err(unreachable)?
                    .map_err(unreachable)?;
                connection.batch_execute(POSTGRES_SETTINGS).await?;
                Ok(Backend::Postgres(Box::new(connection)))
            }
        }
    }

    pub(crate) fn pool(&self, size: usize) -> Pool {
        let connector = Connector { database: self.clone(), runtime: Handle::current() };
        // The connection that was used last has the warmest caches.
        let builder = Pool::builder(connector).max_size(size).queue_mode(QueueMode::Lifo);
        builder.build().expect("no timeouts are set")
    }
}

impl managed::Manager for Connector {
    type Type = Backend;
    type Error = StoreError;

    async fn create(&self) -> Result<Backend> {
        self.database.connect_on(&self.runtime).await
    }

    async fn recycle(&self, backend: &mut Backend, _: &Metrics) -> RecycleResult<StoreError> {
        let closed = match backend {
            Backend::Postgres(connection) => connection.is_broken(),
            Backend::Sqlite(_) => false,
        };
        if closed { Err(RecycleError::message("closed by the server")) } else { Ok(()) }
    }
}

pub(crate) type Pool = managed::Pool<Connector>;

/// A connection for reading. It is safe to drop at any moment, also in mid-query.
pub struct Conn {
    /// Taken only to close it.
    pub(crate) pooled: Option<Object<Connector>>,
    /// A statement has failed or was abandoned, so the connection's state is unknown.
    pub(crate) spoiled: bool,
    pub(crate) in_transaction: bool,
}

impl Conn {
    pub(crate) async fn from_pool(pool: &Pool) -> Result<Self> {
        let pooled = pool.get().await.map_err(|error| match error {
            managed::PoolError::Backend(error) => error,
            other => unreachable(other),
        })?;
        Ok(Self { pooled: Some(pooled), spoiled: false, in_transaction: false })
    }

    pub(crate) fn backend(&mut self) -> &mut Backend {
        self.pooled.as_mut().expect("present until dropped")
    }

    pub(crate) fn sqlite(&mut self) -> Option<&mut Sqlite> {
        match self.backend() {
            Backend::Sqlite(sqlite) => Some(sqlite),
            Backend::Postgres(_) => None,
        }
    }

    pub(crate) fn is_postgres(&mut self) -> bool {
        matches!(self.backend(), Backend::Postgres(_))
    }
}

impl Drop for Conn {
    fn drop(&mut self) {
        if self.spoiled || self.in_transaction {
            // Closing rolls back and frees locks at once, and needs no await.
            drop(self.pooled.take().map(Object::take));
        }
    }
}

/// Runs one of two statements on a [`Conn`], by its backend.
macro_rules! on_backend {
    ($conn:expr, |$raw:ident| postgres: $postgres:expr, sqlite: $sqlite:expr) => {{
        let conn: &mut $crate::Conn = $conn;
        $crate::tally::note_statement();
        let was_spoiled = std::mem::replace(&mut conn.spoiled, true);
        let result = match conn.backend() {
            $crate::connection::Backend::Postgres(boxed) => {
                let $raw = &mut **boxed;
                $postgres
            }
            $crate::connection::Backend::Sqlite(boxed) => {
                let $raw = &mut boxed.raw;
                $sqlite
            }
        };
        let answered = matches!(result, Ok(_) | Err(diesel::result::Error::NotFound));
        conn.spoiled = was_spoiled || !answered;
        result
    }};
}

/// `run!(conn, load, query)` expands the query once per backend and runs that diesel method.
/// `execute_prepared` is for a frequent insert or update that always has the same text.
macro_rules! run {
    ($conn:expr, execute_prepared, $query:expr) => {
        on_backend!($conn, |raw|
            postgres: diesel_async::RunQueryDsl::execute(Prepared($query), raw).await.map(drop),
            sqlite: {
                struct Site;
                $crate::prepared::execute_fixed::<Site>(raw, $query)
            }
        )
    };
    ($conn:expr, $method:ident, $query:expr) => {
        on_backend!($conn, |raw|
            postgres: diesel_async::RunQueryDsl::$method($query, raw).await,
            sqlite: diesel::RunQueryDsl::$method($query, raw)
        )
    };
}

/// Inserts `$rows` with statements that stay prepared: many at a time on PostgreSQL, where each
/// statement is a round trip, and one by one on SQLite.
macro_rules! insert_rows {
    ($conn:expr, $rows:expr, |$chunk:ident| $query:expr) => {{
        const ROWS_PER_STATEMENT: usize = 128;
        let rows: Vec<_> = $rows;
        if rows.is_empty() {
            Ok(())
        } else {
            on_backend!($conn, |raw|
                postgres: async {
                    for $chunk in rows.chunks(ROWS_PER_STATEMENT) {
                        let insert = $query;
                        match $chunk.len() {
                            1 | ROWS_PER_STATEMENT => diesel_async::RunQueryDsl::execute(Prepared(insert), raw).await?,
                            _ => diesel_async::RunQueryDsl::execute(insert, raw).await?,
                        };
                    }
                    Ok(())
                }.await,
                sqlite: {
                    struct Site;
                    rows.iter().try_for_each(|$chunk| $crate::prepared::execute_fixed::<Site>(raw, $query))
                }
            )
        }
    }};
}

/// Runs a query that binds a list of keys, in chunks below the bind limit and not at all for none.
macro_rules! run_for_keys {
    ($conn:expr, load, $keys:expr, |$chunk:ident| $query:expr) => {{
        let mut rows = Vec::new();
        for $chunk in $keys.chunks($crate::connection::MAX_BINDS / 2).map(Among) {
            rows.append(&mut run!($conn, load, $query)?);
        }
        $crate::Result::<_>::Ok(rows)
    }};
    ($conn:expr, execute, $keys:expr, |$chunk:ident| $query:expr) => {{
        for $chunk in $keys.chunks($crate::connection::MAX_BINDS / 2).map(Among) {
            run!($conn, execute, $query)?;
        }
        $crate::Result::<_>::Ok(())
    }};
}

impl Conn {
    pub(crate) async fn execute_sql(&mut self, sql: &str) -> Result<()> {
        Ok(on_backend!(self, |raw|
            postgres: raw.batch_execute(sql).await,
            sqlite: diesel::connection::SimpleConnection::batch_execute(raw, sql)
        )?)
    }
}
