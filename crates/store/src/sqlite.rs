//! What is particular to SQLite.
//!
//! Statements run on the caller's thread: handing one to another thread takes longer than most of
//! them do, and in WAL mode none waits for a lock. Waiting for another process and for the disk is
//! done off the thread.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Once;

use diesel::connection::SimpleConnection;
use diesel::sql_types::{BigInt, Text};
use diesel::{Connection, RunQueryDsl, SqliteConnection};

use crate::error::unreachable;
use crate::{Conn, Database, Result, StoreError};

/// With `synchronous = NORMAL` SQLite leaves the sync after a commit to [`commit`].
const SETTINGS: &str = "PRAGMA busy_timeout = 30000; PRAGMA journal_mode = WAL; \
    PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY; \
    PRAGMA cache_size = -12000; PRAGMA wal_autocheckpoint = 4000; PRAGMA journal_size_limit = 33554432;";

/// A deferred transaction would fail, without waiting, when it starts to write later.
const BEGIN_AT_ONCE: &str = "PRAGMA busy_timeout = 0; BEGIN IMMEDIATE; PRAGMA busy_timeout = 30000";
const BEGIN_IN_TURN: &str = "PRAGMA busy_timeout = 30000; BEGIN IMMEDIATE";

pub(crate) struct Sqlite {
    pub raw: SqliteConnection,
    pub file: PathBuf,
    /// How many rows the connection had changed at its last commit.
    changes: i64,
}

impl Sqlite {
    pub fn open(path: &Path) -> Result<Self> {
        static CONFIGURING: Once = Once::new();
        CONFIGURING.call_once(do_without_mutexes);
        let mut raw = SqliteConnection::establish(&path.to_string_lossy()).map_err(unreachable)?;
        raw.batch_execute(SETTINGS)?;
        Ok(Self { raw, file: path.canonicalize().map_err(unreachable)?, changes: 0 })
    }

    pub fn release_cache(&mut self) {
        // It only frees memory, so a failure loses nothing.
        self.raw.batch_execute("PRAGMA shrink_memory").ok();
    }

    fn log(&self) -> OsString {
        [self.file.as_os_str(), "-wal".as_ref()].into_iter().collect()
    }

    /// Returns the log, if the transaction has written to it.
    fn commit(&mut self) -> Result<Option<File>> {
        let counting = sql!("SELECT total_changes()").typed::<BigInt>();
        let changes = counting.get_result(&mut self.raw)?;
        let has_written = std::mem::replace(&mut self.changes, changes) != changes;
        let log = has_written.then(|| File::open(self.log())).transpose().map_err(unreachable)?;
        self.raw.batch_execute("COMMIT")?;
        Ok(log)
    }
}

/// SQLite would take one for each value that is read, and one for all threads at each allocation.
#[allow(unsafe_code)]
fn do_without_mutexes() {
    use libsqlite3_sys::{SQLITE_CONFIG_MEMSTATUS, SQLITE_CONFIG_MULTITHREAD, sqlite3_config};
    // SAFETY: no other call into SQLite is under way before the first connection, the arguments are
    // those that its documentation gives, and a `SqliteConnection` is used by one thread at a time.
    unsafe {
        sqlite3_config(SQLITE_CONFIG_MULTITHREAD);
        sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    }
}

pub(crate) async fn begin(mut conn: Conn) -> Result<Conn> {
    fn attempt(conn: &mut Conn, statements: &str) -> Result<()> {
        Ok(conn.sqlite().expect("only called for SQLite").raw.batch_execute(statements)?)
    }
    if attempt(&mut conn, BEGIN_AT_ONCE).is_ok() {
        return Ok(conn);
    }
    off_thread(move || attempt(&mut conn, BEGIN_IN_TURN).map(|()| conn)).await
}

/// Returns when the transaction would survive a power cut. The one writer, and `turn` with it, is
/// given up before the sync, so that the next transaction need not wait for the disk too.
pub(crate) async fn commit(mut conn: Conn, turn: impl Send + 'static) -> Result<()> {
    off_thread(move || {
        let log = conn.sqlite().expect("only called for SQLite").commit()?;
        conn.in_transaction = false;
        drop((conn, turn));
        log.map_or(Ok(()), |log| log.sync_data().map_err(unreachable))
    })
    .await
}

/// Writes the database as it is at one moment to `folder`, whole or not at all.
pub(crate) fn copy_to_folder(connection: &mut SqliteConnection, folder: &Path) -> Result<()> {
    let unwritable = |error: std::io::Error| StoreError::Unwritable(error.to_string());
    let file = Database::file_in(folder);
    let draft = file.with_extension("partial");
    fs::create_dir_all(folder).and_then(|()| File::create(&draft)).map_err(unwritable)?;
    let copying = diesel::sql_query("VACUUM INTO ?").bind::<Text, _>(draft.to_string_lossy());
    copying.execute(connection).inspect_err(|_| drop(fs::remove_file(&draft)))?;
    let keeping = || {
        File::open(&draft)?.sync_all()?;
        fs::rename(&draft, &file)?;
        File::open(folder)?.sync_all()
    };
    keeping().map_err(unwritable)
}

/// `work` goes on to its end if the future is dropped.
pub(crate) async fn off_thread<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(unreachable)?
}
