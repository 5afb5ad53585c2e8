use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use deadpool::managed::Timeouts;
use parking_lot::Mutex;
use playhouse_model::QueueName;
use tokio::sync::{Notify, Semaphore};

use crate::connection::{Backend, Pool};
use crate::{Conn, Database, Lock, Result, Tx};

/// The way into the database. Cheap to clone.
#[derive(Clone)]
pub struct Store(Arc<Shared>);

struct Shared {
    database: Database,
    readers: Pool,
    writers: Pool,
    background_turns: Arc<Semaphore>,
    /// When a viewer last found background work holding the one writer.
    viewer_held_up: Mutex<Option<Instant>>,
    filled_queues: Mutex<HashSet<QueueName>>,
    queue_filled: Notify,
}

/// On PostgreSQL it lapses unless it is renewed each minute.
#[derive(Default)]
pub struct Turn(Option<Tx>);

impl Turn {
    /// Fails if it has lapsed.
    pub async fn renew(&mut self) -> Result<()> {
        match &mut self.0 {
            Some(tx) => tx.execute_sql("SELECT 1").await,
            None => Ok(()),
        }
    }

    /// Dropping it works too, but costs a connection.
    pub async fn end(self) -> Result<()> {
        match self.0 {
            Some(tx) => tx.commit().await,
            None => Ok(()),
        }
    }
}

impl Store {
    /// Connects and brings the tables up to date.
    pub async fn open(database: Database) -> Result<Self> {
        let (readers, writers, background_turns) = match database {
            Database::Sqlite(_) => (6, 1, 1),
            Database::Postgres(_) => (8, 12, 4),
        };
        database.migrate().await?;
        let (readers, writers) = (database.pool(readers), database.pool(writers));
        Ok(Self(Arc::new(Shared {
            database,
            readers,
            writers,
            background_turns: Arc::new(Semaphore::new(background_turns)),
            viewer_held_up: Mutex::default(),
            filled_queues: Mutex::default(),
            queue_filled: Notify::new(),
        })))
    }

    pub fn database(&self) -> &Database {
        &self.0.database
    }

    pub async fn read(&self) -> Result<Conn> {
        Conn::from_pool(&self.0.readers).await
    }

    /// Begins a transaction that somebody is waiting for.
    pub async fn write(&self) -> Result<Tx> {
        let has_one_writer = matches!(self.0.database, Database::Sqlite(_));
        if has_one_writer && self.0.background_turns.available_permits() == 0 {
            *self.0.viewer_held_up.lock() = Some(Instant::now());
        }
        Tx::begin(self.clone(), Conn::from_pool(&self.0.writers).await?, None).await
    }

    /// Begins a transaction of background work. These queue among themselves first, so on SQLite
    /// at most one of them is ever ahead of a viewer.
    pub async fn write_in_background(&self) -> Result<Tx> {
        let turn = self.0.background_turns.clone().acquire_owned().await.expect("never closed");
        Tx::begin(self.clone(), Conn::from_pool(&self.0.writers).await?, Some(turn)).await
    }

    /// Whether background work should keep its transactions short for now.
    pub fn is_holding_up_viewers(&self) -> bool {
        self.0.viewer_held_up.lock().is_some_and(|at| at.elapsed() < Duration::from_secs(1))
    }

    /// Empties SQLite's caches, in the connections that are not in use. They fill again in moments.
    pub async fn release_caches(&self) {
        let at_once = Timeouts { wait: Some(Duration::ZERO), ..Timeouts::default() };
        for pool in [&self.0.readers, &self.0.writers] {
            // All are held, or the pool would hand out the same one again.
            let mut idle = Vec::new();
            while pool.status().available > 0
                && let Ok(mut pooled) = pool.timeout_get(&at_once).await
                && let Backend::Sqlite(sqlite) = &mut *pooled
            {
                sqlite.release_cache();
                idle.push(pooled);
            }
        }
    }

    /// Keeps other nodes that ask for `lock` waiting until the turn is ended or dropped. Unlike a
    /// transaction, it holds up no writer.
    pub async fn take_turn(&self, lock: Lock) -> Result<Turn> {
        if matches!(self.0.database, Database::Sqlite(_)) {
            return Ok(Turn(None));
        }
        let mut tx = self.write().await?;
        tx.lock(lock).await?;
        Ok(Turn(Some(tx)))
    }

    /// Waits until this process commits events, and names their queues. For one listener.
    pub async fn filled_queues(&self) -> HashSet<QueueName> {
        self.0.queue_filled.notified().await;
        std::mem::take(&mut self.0.filled_queues.lock())
    }

    pub(crate) fn announce(&self, queues: HashSet<QueueName>) {
        if !queues.is_empty() {
            self.0.filled_queues.lock().extend(queues);
            self.0.queue_filled.notify_one();
        }
    }
}
