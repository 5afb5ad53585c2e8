//! Feeds one mailbox from its queue. The prefetch is the size of the mailbox.

use anyhow::{Context, Result};
use futures_util::StreamExt;
use lapin::options::{BasicCancelOptions, BasicConsumeOptions, BasicQosOptions};
use lapin::types::FieldTable;

use super::{Rabbit, close, declare, wire};
use crate::delivery::Delivery;
use crate::feed::Feed;

impl Rabbit {
    /// Consumes until the feed is no longer wanted, then gives back what was not handled.
    pub(crate) async fn consume(&self, feed: &Feed) -> Result<()> {
        // What came over an earlier channel cannot be acknowledged, and will come again.
        feed.drain().await;
        let channel = self.consuming_channel().await?;
        declare(&channel, &feed.queue).await?;
        channel.basic_qos(feed.capacity().try_into()?, BasicQosOptions::default()).await?;
        let queue = feed.queue.0.as_str().into();
        let consumer = channel
            .basic_consume(queue, "".into(), BasicConsumeOptions::default(), FieldTable::default())
            .await?;
        let tag = consumer.tag();
        let mut arrivals = consumer.ready_chunks(feed.batch());
        loop {
            let arrived = tokio::select! {
                biased;
                () = feed.until_wanted_is(false) => break,
                arrived = arrivals.next() => arrived.context("RabbitMQ has cancelled the consumer")?,
            };
            let possible_suspects = feed.take_possible_suspects(arrived.len());
            let mut room = feed.places(arrived.len()).await;
            let deliveries = arrived.into_iter().enumerate().map(|(position, delivery)| {
                let (receipt, mut message) = wire::read(&feed.queue, delivery?);
                // A pause or a restart of the broker marks messages as redelivered too.
                message.interrupted &= position < possible_suspects;
                Ok(Delivery::new(
                    message,
                    receipt,
                    room.split(1).expect("there is a place for each"),
                ))
            });
            feed.deliver(deliveries.collect::<Result<_>>()?);
        }
        let cancelled = channel.basic_cancel(tag, BasicCancelOptions::default()).await;
        feed.drain().await;
        cancelled?;
        close(channel).await
    }
}
