//! Moves the outbox to RabbitMQ. A row is deleted only when the broker has its message on disk.

use std::collections::HashSet;
use std::time::Duration;

use anyhow::{Result, ensure};
use lapin::Channel;
use lapin::options::{BasicPublishOptions, ConfirmSelectOptions};
use playhouse_model::{QueueName, Timestamp};
use playhouse_store::{Lock, Message, Sequence, Store};

use super::{Rabbit, declare, in_time, wire};

/// How many confirms are in flight at once. Each round ends with a wait for the disk of the broker.
const ROUND: usize = 4000;
/// Nobody announces the rows that a dead node has left behind.
const LONGEST_SLEEP: Duration = Duration::from_secs(5);

impl Rabbit {
    /// Ends only with an error.
    pub(crate) async fn relay(&self, store: &Store) -> Result<()> {
        let channel = self.publishing_channel().await?;
        channel.confirm_select(ConfirmSelectOptions::default()).await?;
        let mut declared = HashSet::new();
        loop {
            let turn = store.take_turn(Lock::Relay).await?;
            let (due, next_due) = store.read().await?.due_messages(ROUND).await?;
            if !due.is_empty() {
                // A queue that its consumer made in mid-round would get part of the round twice.
                for (_, Message { queue, .. }) in &due {
                    if declared.insert(queue.clone()) {
                        declare(&channel, queue).await?;
                    }
                }
                let confirmed = in_time(publish(&channel, &due)).await?;
                let mut tx = store.write_in_background().await?;
                tx.remove_messages(&confirmed).await?;
                tx.commit().await?;
            }
            turn.end().await?;
            let sleep = next_due.map_or(LONGEST_SLEEP, |due| due.since(Timestamp::now()));
            if !sleep.is_zero() {
                tokio::time::timeout(sleep.min(LONGEST_SLEEP), store.filled_queues()).await.ok();
            }
        }
    }
}

/// Returns the rows whose messages are in their queues. A queue that was deleted is made again.
async fn publish(channel: &Channel, due: &[(Sequence, Message)]) -> Result<Vec<Sequence>> {
    let options = BasicPublishOptions { mandatory: true, ..BasicPublishOptions::default() };
    let sending = due.iter().map(|(_, message)| {
        let queue = message.queue.0.as_str().into();
        channel.basic_publish(
            "".into(),
            queue,
            options,
            &message.body,
            wire::properties_of(message),
        )
    });
    let mut missing = HashSet::new();
    for confirm in futures_util::future::try_join_all(sending).await? {
        let confirmation = confirm.await?;
        ensure!(confirmation.is_ack(), "RabbitMQ has refused a message");
        // lapin may attach a returned message to another's confirm, so only its queue is trusted.
        let returned = confirmation.take_message();
        missing
            .extend(returned.map(|returned| QueueName(returned.delivery.routing_key.to_string())));
    }
    for queue in &missing {
        declare(channel, queue).await?;
    }
    Ok(due
        .iter()
        .filter(|(_, message)| !missing.contains(&message.queue))
        .map(|(row, _)| *row)
        .collect())
}
