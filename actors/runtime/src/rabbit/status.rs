//! Connects the status bus to the other nodes, through a fanout exchange.

use std::sync::Arc;

use anyhow::{Context, Result};
use futures_util::StreamExt;
use lapin::options::*;
use lapin::types::{AMQPValue, FieldTable, ShortString};
use lapin::{BasicProperties, Channel, Consumer, ExchangeKind};
use playhouse_model::status::StatusMessage;

use super::Rabbit;
use crate::StatusBus;

const EXCHANGE: &str = "app.ister.server.status";
/// A node that hangs must not fill the broker with status that it will never want.
const MOST_WAITING: i32 = 1000;

impl Rabbit {
    /// Ends only with an error.
    pub(crate) async fn exchange_status(&self, bus: &StatusBus) -> Result<()> {
        let (listening, publishing) =
            (self.consuming_channel().await?, self.publishing_channel().await?);
        let mut incoming = listen(&listening).await?;
        let mut outgoing = bus.to_other_nodes.subscribe();
        let sender = ShortString::from(self.0.node.as_str());
        bus.publish(StatusMessage::Hello);
        loop {
            tokio::select! {
                Ok(message) = outgoing.recv() => {
                    let properties = BasicProperties::default().with_app_id(sender.clone());
                    let body = serde_json::to_vec(&*message)?;
                    let options = BasicPublishOptions::default();
                    publishing.basic_publish(EXCHANGE.into(), "".into(), options, &body, properties).await?;
                }
                delivery = incoming.next() => {
                    let delivery = delivery.context("RabbitMQ has cancelled the consumer")??;
                    // A newer node may say things that this one does not know.
                    if delivery.properties.app_id().as_ref() != Some(&sender)
                        && let Ok(message) = serde_json::from_slice(&delivery.data)
                    {
                        bus.to_this_node.send(Arc::new(message)).ok();
                    }
                }
            }
        }
    }
}

async fn listen(channel: &Channel) -> Result<Consumer> {
    let durable = ExchangeDeclareOptions { durable: true, ..ExchangeDeclareOptions::default() };
    channel
        .exchange_declare(EXCHANGE.into(), ExchangeKind::Fanout, durable, FieldTable::default())
        .await?;
    let mut bounded = FieldTable::default();
    bounded.insert("x-max-length".into(), AMQPValue::LongInt(MOST_WAITING));
    let queue = channel
        .queue_declare("".into(), QueueDeclareOptions::exclusive().auto_delete(), bounded)
        .await?;
    let (queue, none) = (queue.name(), FieldTable::default);
    channel
        .queue_bind(queue.clone(), EXCHANGE.into(), "".into(), QueueBindOptions::default(), none())
        .await?;
    let unacknowledged = BasicConsumeOptions { no_ack: true, ..BasicConsumeOptions::default() };
    Ok(channel.basic_consume(queue.clone(), "".into(), unacknowledged, none()).await?)
}
