//! The transport of a cluster: RabbitMQ 3.10 or later.
//!
//! Nothing here recovers by itself. Whatever fails returns, and the broker actor starts it again on
//! a new channel; the outbox and unacknowledged deliveries make that lossless.

mod consume;
mod relay;
mod status;
mod wire;

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use lapin::options::{BasicGetOptions, QueueDeclareOptions};
use lapin::protocol::constants::REPLY_SUCCESS;
use lapin::types::FieldTable;
use lapin::uri::AMQPUri;
use lapin::{Channel, Connection, ConnectionProperties};
use playhouse_model::QueueName;
use playhouse_model::status::QueueDepth;
use playhouse_store::Message;
use tokio::runtime::Handle;
use tokio::sync::Mutex;
use url::Url;

use crate::delivery::Receipt;

/// For anything that a healthy broker answers at once.
const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Clone)]
pub struct Rabbit(Arc<Shared>);

struct Shared {
    uri: AMQPUri,
    node: String,
    /// Drives the connections, so that they outlive the thread that happened to open them.
    runtime: Handle,
    /// Apart from each other, since a broker under pressure stops reading from a connection that
    /// publishes, and acknowledgements are what relieves it.
    publishing: Mutex<Option<Connection>>,
    consuming: Mutex<Option<Connection>>,
}

impl Rabbit {
    /// Connects when it is first used.
    pub fn new(url: &Url, node: &str) -> Result<Self> {
        let invalid = |_| {
            anyhow!(
                "The broker URL is not valid; write it as amqp://USER:PASSWORD@HOST:PORT/VHOST."
            )
        };
        let mut uri: AMQPUri = url.as_str().parse().map_err(invalid)?;
        // By the letter a bare final slash names the virtual host "", but nobody means that.
        if uri.vhost.is_empty() {
            uri.vhost = "/".into();
        }
        let (publishing, consuming) = Default::default();
        Ok(Self(Arc::new(Shared {
            uri,
            node: node.to_owned(),
            runtime: Handle::current(),
            publishing,
            consuming,
        })))
    }

    pub async fn check(&self) -> Result<()> {
        close(self.consuming_channel().await?).await
    }

    async fn publishing_channel(&self) -> Result<Channel> {
        self.channel(&self.0.publishing).await
    }

    async fn consuming_channel(&self) -> Result<Channel> {
        self.channel(&self.0.consuming).await
    }

    async fn channel(&self, connection: &Mutex<Option<Connection>>) -> Result<Channel> {
        let opening = in_time(async {
            let mut slot = connection.lock().await;
            let connection = match slot.take().filter(|known| known.status().connected()) {
                Some(known) => known,
                None => {
                    let name = format!("Playhouse {}", self.0.node);
                    let properties =
                        ConnectionProperties::default().with_connection_name(name.into());
                    self.0
                        .runtime
                        .spawn(Connection::connect_uri(self.0.uri.clone(), properties))
                        .await??
                }
            };
            Ok(slot.insert(connection).create_channel().await?)
        });
        let at = &self.0.uri.authority;
        opening.await.map_err(|error| {
            anyhow!("RabbitMQ at {}:{} cannot be reached ({error})", at.host, at.port)
        })
    }

    pub(crate) async fn depths(&self, queues: &[QueueName]) -> Result<Vec<QueueDepth>> {
        let channel = self.consuming_channel().await?;
        let mut depths = Vec::new();
        for queue in queues {
            depths.push(declare(&channel, queue).await?);
        }
        close(channel).await?;
        Ok(depths)
    }

    /// The oldest messages of `queue`. They return to it when the channel closes.
    pub(crate) async fn borrow(
        &self,
        queue: &QueueName,
        limit: usize,
    ) -> Result<(Channel, Vec<(Receipt, Message)>)> {
        let channel = self.consuming_channel().await?;
        declare(&channel, queue).await?;
        let mut messages = Vec::new();
        while messages.len() < limit
            && let Some(got) =
                channel.basic_get(queue.0.as_str().into(), BasicGetOptions::default()).await?
        {
            messages.push(wire::read(queue, got.delivery));
        }
        Ok((channel, messages))
    }

    pub(crate) async fn disconnect(&self) {
        for connection in [&self.0.publishing, &self.0.consuming] {
            if let Some(connection) = connection.lock().await.take() {
                connection.close(REPLY_SUCCESS, "stopping".into()).await.ok();
            }
        }
    }
}

/// Makes the queue unless it exists.
async fn declare(channel: &Channel, queue: &QueueName) -> Result<QueueDepth> {
    let declaring = channel.queue_declare(
        queue.0.as_str().into(),
        QueueDeclareOptions::durable(),
        FieldTable::default(),
    );
    let declared = in_time(async { Ok(declaring.await?) }).await?;
    Ok(QueueDepth { events: declared.message_count().into(), consumers: declared.consumer_count() })
}

/// Also gives back what the channel has not acknowledged.
pub(crate) async fn close(channel: Channel) -> Result<()> {
    in_time(async { Ok(channel.close(REPLY_SUCCESS, "done".into()).await?) }).await
}

async fn in_time<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
    tokio::time::timeout(PATIENCE, work).await.context("no answer in time")?
}
