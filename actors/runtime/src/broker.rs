//! The broker actor, which feeds every handler's mailbox from the transport.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use actix::prelude::*;
use playhouse_model::QueueName;
use playhouse_store::Store;

use crate::embedded;
use crate::feed::Feed;

const RETRY_PAUSE: Duration = Duration::from_secs(1);

pub(crate) struct Broker {
    store: Store,
    feeds: HashMap<QueueName, Arc<Feed>>,
}

impl Broker {
    pub fn new(store: Store) -> Self {
        Self { store, feeds: HashMap::new() }
    }

    fn run_feed(&self, feed: Arc<Feed>, ctx: &mut Context<Self>) {
        let store = self.store.clone();
        let feeding = async move {
            loop {
                feed.until_wanted_is(true).await;
                feed.set_flowing(true);
                let outcome = embedded::consume(&store, &feed).await;
                feed.set_flowing(false);
                if let Err(error) = outcome {
                    tracing::warn!(queue = %feed.queue, %error, "cannot fetch events; trying again");
                    tokio::time::sleep(RETRY_PAUSE).await;
                }
            }
        };
        ctx.spawn(feeding.into_actor(self));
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
        self.await_commits(ctx);
        for feed in self.feeds.values() {
            self.run_feed(feed.clone(), ctx);
        }
    }
}

impl Supervised for Broker {}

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
