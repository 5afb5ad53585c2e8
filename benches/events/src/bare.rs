//! The baseline: the same persistent messages, confirmed and acknowledged, and no database.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use futures_util::{StreamExt, TryStreamExt, stream};
use lapin::options::{BasicAckOptions, QueueDeclareOptions};
use lapin::{BasicProperties, Channel, Connection};
use playhouse_model::encode;

use crate::RowWanted;

const QUEUE: &str = "bare";
const IN_FLIGHT: u16 = 256;
const PERSISTENT: u8 = 2;

pub async fn time(count: u32, broker: &str) -> Result<Duration> {
    let sender = Connection::connect(broker, Default::default()).await?;
    let receiver = Connection::connect(broker, Default::default()).await?;
    let (out, back) = (sender.create_channel().await?, receiver.create_channel().await?);
    out.queue_declare(QUEUE.into(), QueueDeclareOptions::durable(), Default::default()).await?;
    out.confirm_select(Default::default()).await?;
    back.basic_qos(2 * IN_FLIGHT, Default::default()).await?;

    let started = Instant::now();
    tokio::try_join!(publish(&out, count), consume(&back, count))?;
    Ok(started.elapsed())
}

async fn publish(channel: &Channel, count: u32) -> Result<()> {
    let confirms = stream::iter(0..count).map(async |number| {
        let body = encode(&RowWanted::numbered(number));
        let properties = BasicProperties::default().with_delivery_mode(PERSISTENT);
        let sending =
            channel.basic_publish("".into(), QUEUE.into(), Default::default(), &body, properties);
        ensure!(sending.await?.await?.is_ack(), "RabbitMQ has refused a message");
        Ok(())
    });
    confirms.buffer_unordered(IN_FLIGHT.into()).try_collect().await
}

async fn consume(channel: &Channel, count: u32) -> Result<()> {
    let consumer =
        channel.basic_consume(QUEUE.into(), "".into(), Default::default(), Default::default());
    let mut batches = consumer.await?.take(count as usize).ready_chunks(IN_FLIGHT.into());
    while let Some(mut batch) = batches.next().await {
        let last = batch.pop().context("a batch is never empty")??;
        last.acker.ack(BasicAckOptions { multiple: true }).await?;
    }
    Ok(())
}
