//! The actor that runs one handler in one scope, a batch at a time.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use actix::prelude::*;
use futures_util::FutureExt;
use futures_util::future::LocalBoxFuture;
use playhouse_model::status::CurrentWork;
use playhouse_model::{Heading, MessageId, Timestamp};
use playhouse_store::{Sequence, Store, StoreError, Tx};
use tokio::sync::{Mutex, watch};
use tracing_actix::ActorInstrument;

use crate::delivery::{Delivery, Step};
use crate::handler::{Handling, Job};
use crate::health::Health;
use crate::retry::{Fault, MAX_CRASHES, successor};

/// How long to wait before trying a database that is down again.
const OUTAGE_PAUSE: Duration = Duration::from_millis(500);

/// What the handler actors of a node share.
#[derive(Clone)]
pub(crate) struct Commons {
    pub store: Store,
    /// Held while an interrupted event runs, so that a crash is counted against the right one.
    pub suspects_turn: Arc<Mutex<()>>,
    /// Ticks whenever an actor starts or ends work.
    pub activity: watch::Sender<()>,
}

pub(crate) struct HandlerActor {
    job: Job,
    commons: Commons,
    health: Health,
    /// Bounded by the feed, which delivers only into free places.
    waiting: VecDeque<Delivery>,
    /// Kept here and not in the running future, so that a panic does not lose it.
    current: Vec<Delivery>,
    resting: bool,
}

enum Setback {
    Fault(Fault),
    /// The database is down, which is no fault of the events.
    Outage,
}

impl From<anyhow::Error> for Setback {
    fn from(error: anyhow::Error) -> Self {
        match error.downcast_ref() {
            Some(StoreError::Unreachable(_)) => Self::Outage,
            _ => Self::Fault(Fault::Passing(format!("{error:#}"))),
        }
    }
}

impl From<StoreError> for Setback {
    fn from(error: StoreError) -> Self {
        anyhow::Error::from(error).into()
    }
}

impl HandlerActor {
    pub fn new(job: Job, commons: Commons, health: Health) -> Self {
        Self { job, commons, health, waiting: VecDeque::new(), current: Vec::new(), resting: false }
    }

    fn work_on(&mut self, ctx: &mut Context<Self>) {
        if self.current.is_empty() && !self.resting && !self.waiting.is_empty() {
            let batchable = |delivery: &&Delivery| matches!(delivery.step, Step::HandleInBatch);
            let size = self.waiting.iter().take(self.job.batch).take_while(batchable).count();
            self.current = self.waiting.drain(..size.max(1)).collect();
            self.show_work();

            let started = Instant::now();
            let span =
                tracing::info_span!("handle", queue = %self.job.queue, events = self.current.len());
            let work = self.next_step().into_actor(self).map(move |outcome, actor, ctx| {
                actor.conclude(outcome, started.elapsed(), ctx);
                actor.work_on(ctx);
            });
            ctx.spawn(work.actor_instrument(span));
        }
        self.health.update(|snapshot| snapshot.mailbox_depth = self.waiting.len());
        self.commons.activity.send_replace(());
    }

    fn show_work(&self) {
        let work = self.current.first().map(|first| CurrentWork {
            events: self.current.len(),
            subject: Heading::of(&first.message.body).ok().and_then(|heading| heading.path),
            started_at: Timestamp::now(),
        });
        self.health.update(|snapshot| snapshot.current_work = work);
    }

    fn next_step(&self) -> LocalBoxFuture<'static, Result<(), Setback>> {
        let Delivery { message, step, .. } = &self.current[0];
        let ending = Ending {
            rows: self.current.iter().filter_map(Delivery::outbox_row).collect(),
            suspect: message.interrupted.then_some(message.message_id),
        };
        let commons = self.commons.clone();
        if let Step::RecordFault(fault) = step {
            let successor = successor(message, fault, Timestamp::now());
            let recording = async move {
                let mut tx = commons.store.write_in_background().await?;
                tx.enqueue(successor);
                ending.commit(tx).await
            };
            return recording.map(|recorded| recorded.map_err(|_| Setback::Outage)).boxed_local();
        }
        let bodies: Vec<_> =
            self.current.iter().map(|delivery| &delivery.message.body[..]).collect();
        match self.job.start(&bodies, commons.store.clone()) {
            Ok(handling) => handle(handling, ending, commons).boxed_local(),
            Err(malformed) => {
                std::future::ready(Err(Setback::Fault(Fault::Final(malformed.to_string()))))
                    .boxed_local()
            }
        }
    }

    fn conclude(&mut self, outcome: Result<(), Setback>, took: Duration, ctx: &mut Context<Self>) {
        match outcome {
            Ok(()) => self.finish(took),
            Err(Setback::Fault(fault)) => self.blame(fault),
            Err(Setback::Outage) => {
                self.put_back();
                self.resting = true;
                ctx.run_later(OUTAGE_PAUSE, |actor, ctx| {
                    actor.resting = false;
                    actor.work_on(ctx);
                });
            }
        }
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

    fn put_back(&mut self) {
        self.current.drain(..).rev().for_each(|delivery| self.waiting.push_front(delivery));
        self.show_work();
    }
}

/// What the runtime adds to the transaction that ends some deliveries.
struct Ending {
    rows: Vec<Sequence>,
    suspect: Option<MessageId>,
}

impl Ending {
    async fn commit(self, mut tx: Tx) -> Result<(), StoreError> {
        tx.remove_messages(&self.rows).await?;
        if let Some(suspect) = self.suspect {
            tx.note_lone_end(suspect).await?;
        }
        tx.commit().await
    }
}

async fn handle(handling: Handling, ending: Ending, commons: Commons) -> Result<(), Setback> {
    let mut _turn = None;
    if let Some(suspect) = ending.suspect {
        _turn = Some(commons.suspects_turn.lock().await);
        let mut tx = commons.store.write_in_background().await?;
        let crashes = tx.note_lone_start(suspect).await?;
        tx.commit().await?;
        if crashes >= MAX_CRASHES {
            let error = format!("the process died {crashes} times while it handled this event");
            return Err(Setback::Fault(Fault::Final(error)));
        }
    }
    Ok(ending.commit(handling.await?).await?)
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

#[derive(Message)]
#[rtype(result = "()")]
pub(crate) enum Mail {
    Deliver(Vec<Delivery>),
    /// Drops the deliveries that have not been started; the feed gives them back to the queue.
    DropWaiting,
}

impl Handler<Mail> for HandlerActor {
    type Result = ();

    fn handle(&mut self, mail: Mail, ctx: &mut Context<Self>) {
        match mail {
            Mail::Deliver(deliveries) => self.waiting.extend(deliveries),
            Mail::DropWaiting => self.waiting.clear(),
        }
        self.work_on(ctx);
    }
}
