//! The broker actor, which feeds every handler's mailbox from the transport.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use actix::prelude::*;
use parking_lot::Mutex;
use playhouse_model::{QueueName, Timestamp};
use playhouse_store::Store;

use crate::feed::Feed;
use crate::{StatusBus, Transport, embedded};

const RETRY_PAUSE: Duration = Duration::from_secs(1);

pub(crate) struct Broker {
    store: Store,
    transport: Transport,
    status: StatusBus,
    feeds: HashMap<QueueName, Arc<Feed>>,
}

impl Broker {
    pub fn new(store: Store, transport: Transport, status: StatusBus) -> Self {
        Self { store, transport, status, feeds: HashMap::new() }
    }

    fn run_feed(&self, feed: Arc<Feed>, ctx: &mut Context<Self>) {
        let (store, transport) = (self.store.clone(), self.transport.clone());
        let consume = async move || {
            feed.until_wanted_is(true).await;
            feed.set_flowing(true);
            let outcome = match &transport {
                Transport::Embedded => embedded::consume(&store, &feed).await.map_err(Into::into),
                Transport::Rabbit(rabbit) => rabbit.consume(&feed).await,
            };
            feed.set_flowing(false);
            outcome
        };
        ctx.spawn(keep_trying("fetch events", consume).into_actor(self));
    }

    fn await_commits(&self, ctx: &mut Context<Self>) {
        let store = self.store.clone();
        let filled = async move { store.filled_queues().await };
        ctx.spawn(filled.into_actor(self).map(|queues, broker, ctx| {
            let feeds = queues.iter().filter_map(|queue| broker.feeds.get(queue));
            feeds.for_each(|feed| feed.filled.notify_one());
            broker.await_commits(ctx);
        }));
    }
}

impl Actor for Broker {
    type Context = Context<Self>;

    fn started(&mut self, ctx: &mut Context<Self>) {
        match self.transport.clone() {
            Transport::Embedded => self.await_commits(ctx),
            Transport::Rabbit(rabbit) => {
                let (store, status, relay) =
                    (self.store.clone(), self.status.clone(), rabbit.clone());
                let relay = async move || relay.relay(&store).await;
                ctx.spawn(keep_trying("relay events", relay).into_actor(self));
                let exchange = async move || rabbit.exchange_status(&status).await;
                ctx.spawn(keep_trying("exchange status", exchange).into_actor(self));
            }
        }
        for feed in self.feeds.values() {
            self.run_feed(feed.clone(), ctx);
        }
    }
}

impl Supervised for Broker {}

/// Repeats `work` without end. The log gets one warning a minute, however much is failing.
async fn keep_trying(purpose: &str, work: impl AsyncFn() -> anyhow::Result<()>) {
    static NEXT_WARNING: Mutex<Timestamp> = Mutex::new(Timestamp::EPOCH);
    loop {
        if let Err(error) = work().await {
            if *NEXT_WARNING.lock() < Timestamp::now() {
                *NEXT_WARNING.lock() = Timestamp::now() + Duration::from_mins(1);
                tracing::warn!("cannot {purpose}, and will keep trying: {error}");
            }
            tokio::time::sleep(RETRY_PAUSE).await;
        }
    }
}

#[derive(Message)]
#[rtype(result = "()")]
pub(crate) struct Consume(pub Arc<Feed>);

impl Handler<Consume> for Broker {
    type Result = ();

    fn handle(&mut self, Consume(feed): Consume, ctx: &mut Context<Self>) {
        self.feeds.insert(feed.queue.clone(), feed.clone());
        self.run_feed(feed, ctx);
    }
}
