//! The actor that keeps one kind of status. It has no way to reach the database.

use std::sync::Arc;
use std::time::{Duration, Instant};

use actix::prelude::*;
use playhouse_model::status::StatusMessage;
use tokio::sync::broadcast::Receiver;
use tokio::sync::broadcast::error::RecvError;

use crate::Board;
use crate::fan_out::{FanOut, Update};

const SWEEP_INTERVAL: Duration = Duration::from_secs(15);

/// A registry's state. The methods that change it say whether they did.
pub(crate) trait Ledger: Clone + Default + Send + Sync + Unpin + 'static {
    fn enter(&mut self, message: &StatusMessage, now: Instant) -> bool;

    fn expire(&mut self, _now: Instant) -> bool {
        false
    }

    fn place(board: &mut Board) -> &mut Arc<Self>;
}

pub(crate) struct Registry<L> {
    ledger: L,
    /// Shared with the stream that reads it, so that a restart loses no place in it.
    messages: Arc<tokio::sync::Mutex<Receiver<Arc<StatusMessage>>>>,
    fan_out: Addr<FanOut>,
}

impl<L: Ledger> Registry<L> {
    pub fn new(messages: Receiver<Arc<StatusMessage>>, fan_out: Addr<FanOut>) -> Self {
        Self { ledger: L::default(), messages: Arc::new(messages.into()), fan_out }
    }

    fn pass_on_if(&self, has_changed: bool) {
        if has_changed {
            self.fan_out.do_send(Update(self.ledger.clone()));
        }
    }
}

impl<L: Ledger> Actor for Registry<L> {
    type Context = Context<Self>;

    fn started(&mut self, ctx: &mut Context<Self>) {
        ctx.add_stream(futures_util::stream::unfold(self.messages.clone(), async |messages| {
            let message = messages.lock().await.recv().await;
            (message != Err(RecvError::Closed)).then_some((message.ok(), messages))
        }));
        ctx.run_interval(SWEEP_INTERVAL, |registry, _| {
            let has_changed = registry.ledger.expire(Instant::now());
            registry.pass_on_if(has_changed);
        });
    }
}

impl<L: Ledger> Supervised for Registry<L> {}

/// `None` stands for messages that were missed, which the next reports make up for.
impl<L: Ledger> StreamHandler<Option<Arc<StatusMessage>>> for Registry<L> {
    fn handle(&mut self, message: Option<Arc<StatusMessage>>, _: &mut Context<Self>) {
        let has_changed =
            message.is_some_and(|message| self.ledger.enter(&message, Instant::now()));
        self.pass_on_if(has_changed);
    }

    fn finished(&mut self, _: &mut Context<Self>) {}
}
