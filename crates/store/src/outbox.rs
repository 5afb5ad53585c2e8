//! Committed events that wait to be handled here or relayed to the broker.

use diesel::dsl::{count_star, min};

use crate::prelude::*;

#[derive(Debug, Clone, Queryable, Selectable, Insertable)]
#[diesel(table_name = outbox, treat_none_as_default_value = false)]
pub struct Message {
    pub message_id: MessageId,
    pub queue: QueueName,
    pub body: Vec<u8>,
    pub failed_attempts: i32,
    pub due_at: Timestamp,
    /// It was delivered before and nobody knows how that ended.
    pub interrupted: bool,
    /// Set on dead letters.
    pub failure: Option<Failure>,
}

impl Message {
    pub fn new(queue: QueueName, body: Vec<u8>) -> Self {
        Self {
            message_id: MessageId::generate(),
            queue,
            body,
            failed_attempts: 0,
            due_at: Timestamp::EPOCH,
            interrupted: false,
            failure: None,
        }
    }

    /// Crashes are counted by this and not by the id, as every scan emits an unread file anew.
    pub fn digest(&self) -> MessageDigest {
        let queue = self.failure.as_ref().map_or(&self.queue, |failure| &failure.queue);
        let seed = xxhash_rust::xxh3::xxh3_64(queue.0.as_bytes());
        MessageDigest(uuid::Uuid::from_u128(xxhash_rust::xxh3::xxh3_128_with_seed(
            &self.body, seed,
        )))
    }
}

/// A message's row in the outbox. A retry is a new row.
pub type Sequence = i64;

impl Conn {
    /// How many messages each queue holds, claimed ones and retries included.
    pub async fn outbox_depths(&mut self) -> Result<Vec<(QueueName, i64)>> {
        Ok(run!(
            self,
            load,
            outbox::table.group_by(outbox::queue).select((outbox::queue, count_star()))
        )?)
    }

    /// When the first unclaimed message of `queue` is due.
    pub async fn next_due(&mut self, queue: &QueueName) -> Result<Option<Timestamp>> {
        Ok(run!(
            self,
            get_result,
            outbox::table
                .filter(outbox::queue.eq(queue).and(outbox::due_at.lt(Timestamp::NEVER)))
                .select(min(outbox::due_at))
        )?)
    }

    /// The oldest due messages of all queues, left where they are, and when the next one is due.
    pub async fn due_messages(
        &mut self,
        limit: usize,
    ) -> Result<(Vec<(Sequence, Message)>, Option<Timestamp>)> {
        let now = Timestamp::now();
        let due = outbox::table
            .filter(outbox::due_at.le(now))
            .order(outbox::sequence)
            .limit(limit as i64);
        let due: Vec<_> = run!(self, load, due.select((outbox::sequence, Message::as_select())))?;
        if !due.is_empty() {
            return Ok((due, Some(now)));
        }
        Ok((due, run!(self, get_result, outbox::table.select(min(outbox::due_at)))?))
    }

    /// The messages that were running alone when a process died.
    pub async fn suspects(&mut self) -> Result<Vec<MessageDigest>> {
        Ok(run!(self, load, event_crashes::table.select(event_crashes::digest))?)
    }

    /// The oldest messages of `queue`, left where they are.
    pub async fn peek(
        &mut self,
        queue: &QueueName,
        limit: usize,
    ) -> Result<Vec<(Sequence, Message)>> {
        Ok(run!(
            self,
            load,
            outbox::table
                .filter(outbox::queue.eq(queue))
                .order((outbox::due_at, outbox::sequence))
                .limit(limit as i64)
                .select((outbox::sequence, Message::as_select()))
        )?)
    }
}

impl Tx {
    /// Takes due messages of `queue`, oldest first. They stay claimed until removed or released.
    pub async fn claim(
        &mut self,
        queue: &QueueName,
        limit: usize,
    ) -> Result<Vec<(Sequence, Message)>> {
        let candidates = diesel::alias!(outbox as candidates);
        let (sequence, due_at) = candidates.fields((outbox::sequence, outbox::due_at));
        let due = candidates
            .filter(candidates.field(outbox::queue).eq(queue).and(due_at.le(Timestamp::now())))
            .order((due_at, sequence))
            .limit(limit as i64)
            .select(sequence);
        let mut claimed: Vec<(Sequence, Message)> = run!(
            self,
            load,
            Prepared(
                update(outbox::table.filter(outbox::sequence.eq_any(due)))
                    .set(outbox::due_at.eq(Timestamp::NEVER))
                    .returning((outbox::sequence, Message::as_returning()))
            )
        )?;
        claimed.sort_unstable_by_key(|(sequence, _)| *sequence);
        Ok(claimed)
    }

    /// Makes the claimed messages of `queue` due again.
    pub async fn release_claims(&mut self, queue: &QueueName, interrupted: bool) -> Result<()> {
        run!(
            self,
            execute,
            update(outbox::table)
                .filter(outbox::queue.eq(queue).and(outbox::due_at.eq(Timestamp::NEVER)))
                .set((outbox::due_at.eq(Timestamp::EPOCH), outbox::interrupted.eq(interrupted)))
        )?;
        Ok(())
    }

    /// For a node that ran without a broker before and has one now.
    pub async fn release_all_claims(&mut self) -> Result<()> {
        let claimed = outbox::table.filter(outbox::due_at.eq(Timestamp::NEVER));
        run!(self, execute, update(claimed).set(outbox::due_at.eq(Timestamp::EPOCH)))?;
        Ok(())
    }

    pub async fn remove_messages(&mut self, sequences: &[Sequence]) -> Result<()> {
        run_for_keys!(self, execute, sequences, |chunk| delete(
            outbox::table.filter(outbox::sequence.eq_any(chunk))
        ))
    }

    /// Notes that a message is about to run alone, and returns how many such runs never ended.
    pub async fn note_lone_start(&mut self, message: MessageDigest) -> Result<i32> {
        let starts: i32 = run!(
            self,
            get_result,
            insert_into(event_crashes::table)
                .values((event_crashes::digest.eq(message), event_crashes::starts.eq(1)))
                .on_conflict(event_crashes::digest)
                .do_update()
                .set(event_crashes::starts.eq(event_crashes::starts + 1))
                .returning(event_crashes::starts)
        )?;
        Ok(starts - 1)
    }

    pub async fn clear_suspicion(&mut self, messages: &[MessageDigest]) -> Result<()> {
        run_for_keys!(self, execute, messages, |chunk| delete(
            event_crashes::table.filter(event_crashes::digest.eq_any(chunk))
        ))
    }
}
