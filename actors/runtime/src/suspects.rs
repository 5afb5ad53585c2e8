//! Finds the event that kills the process.
//!
//! Events that were in flight at a crash run alone, one at a time in the whole node, and each such
//! run is noted before it starts. A note that is never cleared counts as a crash.

use std::collections::HashSet;

use parking_lot::Mutex;
use playhouse_model::MessageDigest;
use playhouse_store::{Message, Result, Store};
use tokio::sync::MutexGuard;

pub(crate) struct Suspects {
    /// Those with a note from before this process started.
    known: HashSet<MessageDigest>,
    turn: tokio::sync::Mutex<()>,
    /// Those with a note of a run that started in this process and has not ended.
    started: Mutex<HashSet<MessageDigest>>,
}

impl Suspects {
    pub async fn load(store: &Store) -> Result<Self> {
        let known = store.read().await?.suspects().await?.into_iter().collect();
        Ok(Self { known, turn: tokio::sync::Mutex::default(), started: Mutex::default() })
    }

    pub fn includes(&self, message: &Message) -> bool {
        message.interrupted || (!self.known.is_empty() && self.known.contains(&message.digest()))
    }

    /// Waits for the turn of `suspect`, and tells how often it has taken a process down.
    pub async fn begin_run(
        &self,
        store: &Store,
        suspect: MessageDigest,
    ) -> Result<(MutexGuard<'_, ()>, i32)> {
        let turn = self.turn.lock().await;
        // A run that was broken off without a crash has left its note.
        if self.started.lock().contains(&suspect) {
            return Ok((turn, 0));
        }
        let mut tx = store.write_in_background().await?;
        let crashes = tx.note_lone_start(suspect).await?;
        tx.commit().await?;
        if crashes < crate::retry::MAX_CRASHES {
            self.started.lock().insert(suspect);
        }
        Ok((turn, crashes))
    }

    pub fn end_run(&self, suspect: MessageDigest) {
        self.started.lock().remove(&suspect);
    }

    /// A clean stop is no crash.
    pub async fn acquit_unfinished(&self, store: &Store) -> Result<()> {
        let unfinished: Vec<_> = self.started.lock().drain().collect();
        if unfinished.is_empty() {
            return Ok(());
        }
        let mut tx = store.write().await?;
        tx.clear_suspicion(&unfinished).await?;
        tx.commit().await
    }
}
