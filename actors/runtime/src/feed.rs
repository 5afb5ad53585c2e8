//! The broker's end of one handler's mailbox.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use actix::Addr;
use playhouse_model::QueueName;
use tokio::sync::{Notify, OwnedSemaphorePermit, Semaphore, watch};

use crate::delivery::Delivery;
use crate::handler_actor::{HandlerActor, Mail};
use crate::health::Health;

pub(crate) struct Feed {
    pub queue: QueueName,
    pub health: Health,
    /// Told when this process commits an event for the queue.
    pub filled: Notify,
    actor: Addr<HandlerActor>,
    batch: usize,
    capacity: usize,
    delivered: AtomicUsize,
    free_places: Arc<Semaphore>,
    wanted: watch::Sender<bool>,
    /// Whether the transport may still hold messages on this feed's behalf.
    flowing: watch::Sender<bool>,
}

impl Feed {
    pub fn new(
        queue: QueueName,
        batch: usize,
        capacity: usize,
        actor: Addr<HandlerActor>,
        health: Health,
    ) -> Self {
        Self {
            queue,
            health,
            filled: Notify::new(),
            actor,
            batch,
            capacity,
            delivered: AtomicUsize::new(0),
            free_places: Arc::new(Semaphore::new(capacity)),
            wanted: watch::Sender::new(true),
            flowing: watch::Sender::new(false),
        }
    }

    pub fn batch(&self) -> usize {
        self.batch
    }

    pub fn capacity(&self) -> usize {
        self.capacity
    }

    pub fn is_empty(&self) -> bool {
        let snapshot = self.health.snapshot();
        snapshot.current_work.is_none() && snapshot.mailbox_depth == 0
    }

    /// Waits until the mailbox has room for a whole batch.
    pub async fn room_for_batch(&self) -> OwnedSemaphorePermit {
        self.places(self.batch).await
    }

    pub async fn places(&self, count: usize) -> OwnedSemaphorePermit {
        self.free_places.clone().acquire_many_owned(count as u32).await.expect("never closed")
    }

    pub fn deliver(&self, deliveries: Vec<Delivery>) {
        self.actor.do_send(Mail::Deliver(deliveries));
    }

    /// Empties the mailbox. The batch at work is given a moment to finish, and then broken off.
    pub async fn drain(&self) {
        const GRACE: Duration = Duration::from_secs(2);
        self.actor.do_send(Mail::DropWaiting);
        if tokio::time::timeout(GRACE, self.places(self.capacity())).await.is_err() {
            self.actor.do_send(Mail::DropAll);
            drop(self.places(self.capacity()).await);
        }
    }

    /// How many of the next deliveries could have been in flight when this node last died.
    pub fn take_possible_suspects(&self, deliveries: usize) -> usize {
        let earlier = self.delivered.fetch_add(deliveries, Ordering::Relaxed);
        self.capacity().saturating_sub(earlier)
    }

    pub fn is_wanted(&self) -> bool {
        *self.wanted.borrow()
    }

    pub fn set_wanted(&self, wanted: bool) {
        self.wanted.send_replace(wanted);
        self.health.update(|snapshot| snapshot.paused = !wanted);
    }

    pub async fn until_wanted_is(&self, state: bool) {
        self.wanted.subscribe().wait_for(|wanted| *wanted == state).await.ok();
    }

    pub fn set_flowing(&self, flowing: bool) {
        self.flowing.send_replace(flowing);
    }

    pub async fn until_dry(&self) {
        self.flowing.subscribe().wait_for(|flowing| !flowing).await.ok();
    }
}
