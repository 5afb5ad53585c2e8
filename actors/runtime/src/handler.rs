//! The handler contract, and the list in which handlers are registered.

use std::any::Any;

use futures_util::FutureExt;
use futures_util::future::LocalBoxFuture;
use playhouse_model::{Event, HelperJob, MalformedEvent, QueueName, Scope, SentTo, decode};
use playhouse_store::{Store, Tx};

use crate::delivery::Delivery;

/// Handles one event in one kind of scope. The runtime runs it as an actor in each such scope.
///
/// Delivery is at least once, so handling an event twice must change nothing more. If a batch
/// fails or panics, its events are tried again one by one, so a handler need not find out which
/// of them is to blame.
pub trait Handler: Clone + Send + Sync + 'static {
    type Event: SentTo<Self::Scope>;
    type Scope: Scope;
    /// What `prepare` found out.
    type Findings;

    /// The most events that are taken into one transaction.
    const BATCH: usize = 256;

    /// Set if `prepare` does not depend on earlier writes. It then runs for the next batch while
    /// this one is written.
    const PREPARES_AHEAD: bool = false;

    /// Set if the handler takes its input from the resolver, and so can run on a helper.
    const JOB: Option<HelperJob> = None;

    /// For a handler whose batches depend on its settings.
    fn batch(&self) -> usize {
        Self::BATCH
    }

    /// For a handler that has a queue in only some scopes of its kind.
    fn serves(&self, _: &Self::Scope) -> bool {
        true
    }

    /// Does the slow work (disk, network, ffmpeg), outside any transaction.
    fn prepare(
        &self,
        scope: &Self::Scope,
        events: Vec<Self::Event>,
    ) -> impl Future<Output = anyhow::Result<Self::Findings>>;

    /// Writes the findings and emits what follows from them. Others wait for this: keep it short.
    fn write(
        &self,
        scope: &Self::Scope,
        findings: Self::Findings,
        tx: &mut Tx,
    ) -> impl Future<Output = anyhow::Result<()>>;
}

/// Every handler of a node.
#[derive(Default)]
pub struct Handlers(Vec<Box<Binder>>);

/// Binds a handler to a scope, if the scope is of the handler's kind.
type Binder = dyn Fn(&dyn Any) -> Option<Job> + Send + Sync;

impl Handlers {
    pub(crate) const NONE: Self = Self(Vec::new());

    pub fn add<H: Handler>(&mut self, handler: H) {
        self.0.push(Box::new(move |scope| {
            let scope: &H::Scope = scope.downcast_ref().filter(|scope| handler.serves(scope))?;
            Some(Job {
                queue: QueueName::of::<H::Event, _>(scope),
                batch: handler.batch(),
                prepares_ahead: H::PREPARES_AHEAD,
                family: H::JOB,
                bound: Box::new((handler.clone(), scope.clone())),
            })
        }));
    }

    pub(crate) fn queues_in(&self, scope: &impl Scope) -> Vec<QueueName> {
        self.jobs_in(scope).into_iter().map(|job| job.queue).collect()
    }

    pub(crate) fn jobs_in(&self, scope: &impl Scope) -> Vec<Job> {
        self.0.iter().filter_map(|bind| bind(scope)).collect()
    }
}

/// A handler in one scope, with its types erased so that one actor type can run them all.
pub(crate) struct Job {
    pub queue: QueueName,
    pub batch: usize,
    pub prepares_ahead: bool,
    pub family: Option<HelperJob>,
    bound: Box<dyn Bound>,
}

pub(crate) type Preparing = LocalBoxFuture<'static, anyhow::Result<Writing>>;
/// Ends with the transaction still open, so that the acknowledgement can join it.
pub(crate) type Writing = LocalBoxFuture<'static, anyhow::Result<Tx>>;

impl Job {
    /// The size of its mailbox: the batches at work, and one ready to follow them.
    pub fn capacity(&self) -> usize {
        self.batch * if self.prepares_ahead { 3 } else { 2 }
    }

    pub fn start<'a>(
        &self,
        deliveries: impl IntoIterator<Item = &'a Delivery>,
        store: &Store,
    ) -> Result<Preparing, MalformedEvent> {
        let bodies: Vec<_> = deliveries.into_iter().map(|it| &it.message.body[..]).collect();
        self.bound.start(&bodies, store.clone())
    }
}

trait Bound: Send {
    fn start(&self, bodies: &[&[u8]], store: Store) -> Result<Preparing, MalformedEvent>;
}

impl<H: Handler> Bound for (H, H::Scope) {
    fn start(&self, bodies: &[&[u8]], store: Store) -> Result<Preparing, MalformedEvent> {
        let events = bodies.iter().map(|body| decode(body)).collect::<Result<_, _>>()?;
        let (handler, scope) = self.clone();
        let preparing = async move {
            let findings = handler.prepare(&scope, events).await?;
            let writing = async move {
                let mut tx = store.write_in_background().await?;
                handler.write(&scope, findings, &mut tx).await?;
                debug_assert_eq!(undeclared::<H::Event>(&tx), None, "it is not in its declaration");
                Ok(tx)
            };
            Ok(writing.boxed_local())
        };
        Ok(preparing.boxed_local())
    }
}

/// The first event that a handler of `E` has sent and `E` is not declared to lead to.
fn undeclared<E: Event>(tx: &Tx) -> Option<&str> {
    let mut sent = tx.emitted_to().map(QueueName::event_name);
    sent.find(|name| *name != E::NAME && !E::LEADS_TO.contains(name))
}
