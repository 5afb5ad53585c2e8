//! Events that have failed for good, kept until an admin replays or discards them.

use anyhow::Result;
use itertools::Itertools;
use playhouse_model::{MessageId, QueueName};
use playhouse_store::{Lock, Message};

use crate::delivery::Receipt;
use crate::{Runtime, Transport};

/// How far into the queue one call looks.
const REACH: usize = 10_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    /// Back to its queue, with all its attempts.
    Replay,
    Discard,
}

impl Runtime {
    /// The oldest dead letters.
    pub async fn dead_letters(&self, limit: usize) -> Result<Vec<Message>> {
        self.with_dead_letters(limit.min(REACH), async |letters| {
            // Delivery is at least once, to this queue too.
            Ok(letters
                .into_iter()
                .map(|(_, letter)| letter)
                .unique_by(|letter| letter.message_id)
                .collect())
        })
        .await
    }

    /// Acts on the dead letters with these ids, or on all. Returns how many that were.
    pub async fn settle_dead_letters(
        &self,
        ids: Option<&[MessageId]>,
        verdict: Verdict,
    ) -> Result<usize> {
        self.with_dead_letters(REACH, async |mut letters| {
            letters.retain(|(_, letter)| ids.is_none_or(|ids| ids.contains(&letter.message_id)));
            // Another program's message in the queue may not say where it came from.
            letters.retain(|(_, letter)| verdict == Verdict::Discard || letter.failure.is_some());
            let mut tx = self.store().write().await?;
            let rows: Vec<_> =
                letters.iter().filter_map(|(receipt, _)| receipt.outbox_row()).collect();
            tx.remove_messages(&rows).await?;
            tx.clear_suspicion(
                &letters.iter().map(|(_, letter)| letter.digest()).collect::<Vec<_>>(),
            )
            .await?;
            let distinct = letters.iter().unique_by(|(_, letter)| letter.message_id);
            for (_, letter) in distinct.clone() {
                if let (Verdict::Replay, Some(failure)) = (verdict, &letter.failure) {
                    tx.enqueue(Message::new(failure.queue.clone(), letter.body.clone()));
                }
            }
            tx.commit().await?;
            for (receipt, _) in &letters {
                receipt.acknowledge(false).await;
            }
            Ok(distinct.count())
        })
        .await
    }

    /// Those that `work` does not remove stay in the queue, in their order.
    async fn with_dead_letters<T>(
        &self,
        limit: usize,
        work: impl AsyncFnOnce(Vec<(Receipt, Message)>) -> Result<T>,
    ) -> Result<T> {
        // While one caller holds messages of the broker, another would not see them.
        let turn = self.store().take_turn(Lock::DeadLetters).await?;
        let queue = QueueName::dead_letter();
        let outcome = match self.transport() {
            Transport::Embedded => {
                let rows = self.store().read().await?.peek(&queue, limit).await?;
                work(rows.into_iter().map(|(row, letter)| (Receipt::Outbox(row), letter)).collect())
                    .await
            }
            Transport::Rabbit(rabbit) => {
                let (channel, letters) = rabbit.borrow(&queue, limit).await?;
                let outcome = work(letters).await;
                crate::rabbit::close(channel).await?;
                outcome
            }
        };
        turn.end().await?;
        outcome
    }
}
