//! The transport that needs no broker: the outbox is the queue.

use std::time::Duration;

use playhouse_model::Timestamp;
use playhouse_store::{Result, Store};

use crate::delivery::{Delivery, Receipt};
use crate::feed::Feed;

/// Events that another process committed are announced to nobody, so they are looked for.
const LONGEST_SLEEP: Duration = Duration::from_secs(30);

/// Fills a mailbox until the feed is no longer wanted, then gives back what was not handled.
pub(crate) async fn consume(store: &Store, feed: &Feed) -> Result<()> {
    // Whatever is still claimed now was under way when the process or the database died.
    release(store, feed, true).await?;
    loop {
        let mut room = tokio::select! {
            biased;
            () = feed.until_wanted_is(false) => break,
            room = feed.room_for_batch() => room,
        };
        let mut tx = store.write_in_background().await?;
        let claimed = tx.claim(&feed.queue, room.num_permits()).await?;
        let exhausted = claimed.len() < room.num_permits();
        let next_due = if exhausted { tx.next_due(&feed.queue).await? } else { None };
        tx.commit().await?;

        let deliveries = claimed.into_iter().map(|(sequence, message)| {
            let place = room.split(1).expect("no more were claimed than there is room for");
            Delivery::new(message, Receipt::Outbox(sequence), place)
        });
        feed.deliver(deliveries.collect());
        drop(room);

        if exhausted {
            let sleep = next_due.map_or(LONGEST_SLEEP, |due| due.since(Timestamp::now()));
            tokio::select! {
                () = feed.until_wanted_is(false) => break,
                () = feed.filled.notified() => {}
                () = tokio::time::sleep(sleep.min(LONGEST_SLEEP)) => {}
            }
        }
    }
    release(store, feed, false).await
}

async fn release(store: &Store, feed: &Feed, interrupted: bool) -> Result<()> {
    feed.drain().await;
    let mut tx = store.write_in_background().await?;
    tx.release_claims(&feed.queue, interrupted).await?;
    tx.commit().await
}
