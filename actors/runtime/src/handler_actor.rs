//! The actor that runs one handler in one scope, a batch at a time.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use actix::prelude::*;
use futures_util::FutureExt;
use futures_util::future::LocalBoxFuture;
use playhouse_model::status::CurrentWork;
use playhouse_model::{Heading, Timestamp};
use playhouse_store::Store;
use tokio::task::yield_now;
use tracing_actix::ActorInstrument;

use crate::StatusBus;
use crate::delivery::{Delivery, Step};
use crate::ending::{Ending, Outcome, Setback};
use crate::handler::{Job, Preparing};
use crate::health::Health;
use crate::retry::{Fault, successor};
use crate::suspects::Suspects;

/// How long to wait before trying a database that is down again.
const OUTAGE_PAUSE: Duration = Duration::from_millis(500);

/// A few milliseconds of writing, for while viewers wait for the database.
const SHORT_BATCH: usize = 16;

/// A mailbox must go round well within the time that RabbitMQ waits for an acknowledgement.
const LONGEST_REST: Duration = Duration::from_mins(2);

/// What the handler actors of a node share.
#[derive(Clone)]
pub(crate) struct Commons {
    pub store: Store,
    pub suspects: Arc<Suspects>,
    pub status: StatusBus,
    pub node: Arc<str>,
}

pub(crate) struct HandlerActor {
    job: Job,
    commons: Commons,
    health: Health,
    /// Bounded by the feed, which delivers only into free places.
    waiting: VecDeque<Delivery>,
    /// Kept here and not in the running future, so that a panic does not lose it.
    current: Vec<Delivery>,
    running: SpawnHandle,
    /// Runs by itself for the first whole batch of `waiting`, and stops if it is dropped.
    ahead: Option<Preparing>,
    resting: bool,
}

impl HandlerActor {
    pub fn new(job: Job, commons: Commons, health: Health) -> Self {
        let (waiting, current, running) = Default::default();
        Self { job, commons, health, waiting, current, running, ahead: None, resting: false }
    }

    fn work_on(&mut self, ctx: &mut Context<Self>) {
        if self.current.is_empty() && !self.resting && !self.waiting.is_empty() {
            let size = self.next_batch_size();
            let prepared = self.ahead.take().filter(|_| size == self.job.batch);
            self.current = self.waiting.drain(..size.max(1)).collect();
            self.show_work();

            let started = Instant::now();
            let span = tracing::info_span!(parent: None, "handle", queue = %self.job.queue, events = self.current.len());
            let work = self.next_step(prepared).into_actor(self).map(move |outcome, actor, ctx| {
                actor.conclude(outcome, started.elapsed(), ctx);
                actor.work_on(ctx);
            });
            self.running = ctx.spawn(work.actor_instrument(span));
        }
        self.prepare_ahead();
        self.health.update(|snapshot| snapshot.mailbox_depth = self.waiting.len());
    }

    fn next_batch_size(&self) -> usize {
        let is_in_the_way = self.commons.store.is_holding_up_viewers();
        let most = self.job.batch.min(if is_in_the_way { SHORT_BATCH } else { usize::MAX });
        self.waiting.iter().take(most).take_while(|it| it.may_join_batch()).count()
    }

    fn prepare_ahead(&mut self) {
        if self.job.prepares_ahead
            && self.ahead.is_none()
            && self.current.first().is_some_and(Delivery::may_join_batch)
            && self.next_batch_size() == self.job.batch
            && let Ok(preparing) =
                self.job.start(self.waiting.range(..self.job.batch), &self.commons.store)
        {
            // A panic comes back through the handle, and so counts against its own batch.
            let (task, prepared) = preparing.remote_handle();
            actix::spawn(task);
            // Writing to SQLite holds the thread, so the batch after it is let begin first.
            self.ahead = Some(yield_now().then(|()| prepared).boxed_local());
        }
    }

    fn show_work(&self) {
        let work = self.current.first().map(|first| CurrentWork {
            events: self.current.len(),
            subject: Heading::of(&first.message.body).ok().and_then(|heading| heading.path),
            started_at: Timestamp::now(),
        });
        self.health.update(|snapshot| {
            (snapshot.current_work, snapshot.mailbox_depth) = (work, self.waiting.len())
        });
    }

    fn next_step(&self, prepared: Option<Preparing>) -> LocalBoxFuture<'static, Outcome> {
        let Delivery { message, step, .. } = &self.current[0];
        let mut ending = Ending {
            commons: self.commons.clone(),
            receipts: self.current.iter().map(|delivery| delivery.receipt.clone()).collect(),
            suspect: self.commons.suspects.includes(message).then(|| message.digest()),
        };
        if let Step::RecordFault(fault) = step {
            // Its count of crashes stays, and keeps its later copies from running at all.
            ending.suspect.take_if(|_| matches!(fault, Fault::Lethal));
            let recording = ending.replace_with(successor(message, fault, Timestamp::now()));
            return recording
                .map(|recorded| recorded.map(|()| None).map_err(|_| Setback::Outage))
                .boxed_local();
        }
        match prepared.map_or_else(|| self.job.start(&self.current, &self.commons.store), Ok) {
            Ok(preparing) => ending.handle(preparing).boxed_local(),
            Err(malformed) => {
                std::future::ready(Err(Setback::Fault(Fault::Final(malformed.to_string()))))
                    .boxed_local()
            }
        }
    }

    fn conclude(&mut self, outcome: Outcome, took: Duration, ctx: &mut Context<Self>) {
        match outcome {
            Ok(pause) => {
                let (wait, reason) = pause.map(|pause| (pause.wait, pause.reason)).unzip();
                self.health.update(|snapshot| snapshot.waiting_for = reason);
                self.finish(took);
                wait.inspect(|wait| self.rest((*wait).min(LONGEST_REST), ctx));
            }
            Err(Setback::Fault(fault)) => self.blame(fault),
            Err(Setback::Outage) => {
                self.put_back();
                self.rest(OUTAGE_PAUSE, ctx);
            }
        }
    }

    fn rest(&mut self, time: Duration, ctx: &mut Context<Self>) {
        self.resting = true;
        ctx.run_later(time, |actor, ctx| {
            actor.resting = false;
            actor.work_on(ctx);
        });
    }

    fn finish(&mut self, took: Duration) {
        let done = std::mem::take(&mut self.current);
        if let Step::RecordFault(fault) = &done[0].step {
            tracing::warn!(error = fault.error(), "an event failed");
            self.health.update(|snapshot| {
                snapshot.failed += 1;
                snapshot.last_error = Some(fault.error().to_owned());
            });
        } else {
            tracing::debug!(?took, "handled");
            self.health.note_processed(done.len(), took);
        }
        self.show_work();
    }

    /// Only an event that fails alone loses an attempt.
    fn blame(&mut self, fault: Fault) {
        let step =
            if self.current.len() == 1 { Step::RecordFault(fault) } else { Step::HandleAlone };
        self.current.iter_mut().for_each(|delivery| delivery.step = step.clone());
        self.put_back();
    }

    fn drop_waiting(&mut self) {
        self.ahead = None;
        self.waiting.clear();
    }

    fn put_back(&mut self) {
        self.ahead = None;
        self.current.drain(..).rev().for_each(|delivery| self.waiting.push_front(delivery));
        self.show_work();
    }
}

impl Actor for HandlerActor {
    type Context = Context<Self>;

    fn started(&mut self, ctx: &mut Context<Self>) {
        self.work_on(ctx);
    }
}

impl Supervised for HandlerActor {
    fn restarting(&mut self, _: &mut Context<Self>) {
        self.resting = false;
        match self.health.take_panic() {
            Some(panic) => self.blame(Fault::Passing(panic)),
            None => self.put_back(),
        }
    }
}

/// The feed gives dropped deliveries back to their queue.
#[derive(Message)]
#[rtype(result = "()")]
pub(crate) enum Mail {
    Deliver(Vec<Delivery>),
    DropWaiting,
    /// Also breaks off the batch at work.
    DropAll,
}

impl Handler<Mail> for HandlerActor {
    type Result = ();

    fn handle(&mut self, mail: Mail, ctx: &mut Context<Self>) {
        match mail {
            Mail::Deliver(mut deliveries) => {
                let suspects = deliveries
                    .iter_mut()
                    .filter(|delivery| self.commons.suspects.includes(&delivery.message));
                suspects.for_each(|delivery| delivery.step = Step::HandleAlone);
                self.waiting.extend(deliveries);
            }
            Mail::DropWaiting => self.drop_waiting(),
            Mail::DropAll => {
                ctx.cancel_future(self.running);
                self.drop_waiting();
                self.current.clear();
                self.show_work();
            }
        }
        self.work_on(ctx);
    }
}
