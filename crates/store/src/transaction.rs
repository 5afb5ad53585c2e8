use std::collections::HashSet;
use std::ops::{Deref, DerefMut};
use std::time::Duration;

use tokio::sync::OwnedSemaphorePermit;

use crate::changes::Changes;
use crate::prelude::*;
use crate::{Message, Store, sqlite};

/// Handlers only look rows up by key. During a first scan PostgreSQL still believes the tables to
/// be empty, and would read them whole for each batch.
const BEGIN_KEYED_WORK: &str = "BEGIN; SET LOCAL enable_seqscan = off; SET LOCAL enable_hashjoin = off; \
    SET LOCAL enable_mergejoin = off";

/// An open transaction. Dropping it rolls back, and then its events were never emitted.
pub struct Tx {
    conn: Conn,
    store: Store,
    emitted: Vec<Message>,
    pub(crate) changes: Changes,
    pause: Option<Pause>,
    background_turn: Option<OwnedSemaphorePermit>,
}

/// Why work cannot be done now, and when it is worth trying again.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
pub struct Pause {
    pub wait: Duration,
    /// A sentence for the admin.
    pub reason: String,
}

/// Work that reads, decides and then writes, and so must not run twice at once in a cluster.
#[derive(Debug, Clone, Copy)]
pub enum Lock {
    Migrations = 1,
    /// Nodes, libraries and directories.
    Layout,
    /// Files and items.
    Catalogue,
    Accounts,
    /// Moving the outbox to the broker.
    Relay,
    DeadLetters,
    ChangeLog,
    SearchIndex,
}

impl Lock {
    /// Advisory locks are shared by all programs on a database, so ours have a prefix.
    pub(crate) fn key(self) -> i64 {
        (i64::from(u32::from_be_bytes(*b"play")) << 16) | self as i64
    }
}

impl Tx {
    pub(crate) async fn begin(
        store: Store,
        mut conn: Conn,
        background_turn: Option<OwnedSemaphorePermit>,
    ) -> Result<Self> {
        conn.in_transaction = true;
        if conn.is_postgres() {
            conn.execute_sql(background_turn.as_ref().map_or("BEGIN", |_| BEGIN_KEYED_WORK))
                .await?;
        } else {
            conn = sqlite::begin(conn).await?;
        }
        Ok(Self {
            conn,
            store,
            emitted: Vec::new(),
            changes: Changes::default(),
            pause: None,
            background_turn,
        })
    }

    /// Sends an event if, and when, this transaction commits. There is no other way to send one.
    pub fn emit<E: SentTo<S>, S: Scope>(&mut self, scope: &S, event: &E) {
        self.enqueue(Message::new(QueueName::of::<E, S>(scope), encode(event)));
    }

    /// Like [`Tx::emit`], for an event that is not to be handled before `wait` is over.
    pub fn emit_after<E: SentTo<S>, S: Scope>(&mut self, wait: Duration, scope: &S, event: &E) {
        let message = Message::new(QueueName::of::<E, S>(scope), encode(event));
        self.enqueue(Message { due_at: Timestamp::now() + wait, ..message });
    }

    /// Like [`Tx::emit`], for a message that was emitted before: a retry or a dead letter.
    pub fn enqueue(&mut self, message: Message) {
        self.emitted.push(message);
    }

    /// Sends an event that is being handled back to its queue, at no cost in attempts, and has the
    /// handler leave that queue alone for as long.
    pub fn postpone<E: SentTo<S>, S: Scope>(&mut self, scope: &S, event: &E, pause: Pause) {
        self.emit_after(pause.wait, scope, event);
        self.pause = Some(pause);
    }

    /// The queues of the events so far. Those that follow from changes to the catalogue come later.
    pub fn emitted_to(&self) -> impl Iterator<Item = &QueueName> {
        self.emitted.iter().map(|message| &message.queue)
    }

    pub fn pause(&self) -> Option<&Pause> {
        self.pause.as_ref()
    }

    /// Waits for others who hold `lock`, and holds it until this transaction ends.
    pub async fn lock(&mut self, lock: Lock) -> Result<()> {
        // SQLite has one writer at a time anyway.
        if self.is_postgres() {
            self.execute_sql(&format!("SELECT pg_advisory_xact_lock({})", lock.key())).await?;
        }
        Ok(())
    }

    pub async fn commit(mut self) -> Result<()> {
        if self.spoiled {
            // PostgreSQL would answer COMMIT with a silent rollback.
            return Err(diesel::result::Error::BrokenTransactionManager.into());
        }
        self.follow_changes().await?;
        let queues = self.emitted_to().collect::<HashSet<_>>().into_iter().cloned().collect();
        let emitted = std::mem::take(&mut self.emitted);
        insert_rows!(&mut self, emitted, |rows| insert_into(outbox::table).values(rows))?;
        if self.is_postgres() {
            self.execute_sql("COMMIT").await?;
            self.in_transaction = false;
        } else {
            sqlite::commit(self.conn, self.background_turn).await?;
        }
        self.store.announce(queues);
        Ok(())
    }
}

impl Deref for Tx {
    type Target = Conn;

    fn deref(&self) -> &Conn {
        &self.conn
    }
}

impl DerefMut for Tx {
    fn deref_mut(&mut self) -> &mut Conn {
        &mut self.conn
    }
}
