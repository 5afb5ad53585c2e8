//! The handle by which a node starts, inspects and stops its actors.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use actix::{Actor, Addr, Context, Supervised};
use anyhow::Result;
use parking_lot::Mutex;
use playhouse_model::status::{ActorAction, QueueDepth, SupervisorSnapshot};
use playhouse_model::{Directory, Duties, Global, Lending, Node, QueueName};
use playhouse_store::Store;
use tokio::sync::watch;

use crate::broker::{Broker, Consume};
use crate::feed::Feed;
use crate::handler::Job;
use crate::handler_actor::{Commons, HandlerActor};
use crate::health::Health;
use crate::scheduler::Scheduler;
use crate::supervisor::Supervisor;
use crate::suspects::Suspects;
use crate::{Handlers, ScheduledJob, StatusBus, Transport};

/// How long a stopping node waits for a database or a broker that does not answer.
const STOP_TIME: Duration = Duration::from_secs(4);

#[derive(Clone)]
pub struct Runtime(Arc<Inner>);

struct Inner {
    handlers: OnceLock<Handlers>,
    transport: Transport,
    duties: Duties,
    commons: Commons,
    activity: watch::Sender<()>,
    broker: Addr<Broker>,
    supervisors: Mutex<Vec<Supervisor>>,
    feeds: Mutex<Vec<Arc<Feed>>>,
}

impl Runtime {
    /// Starts the broker. Handlers follow, since they may need the addresses of other actors.
    pub async fn start(
        store: Store,
        transport: Transport,
        node: &Node,
        lending: Lending,
    ) -> Result<Self> {
        if matches!(transport, Transport::Rabbit(_)) {
            let mut tx = store.write().await?;
            tx.release_all_claims().await?;
            tx.commit().await?;
        }
        let suspects = Arc::new(Suspects::load(&store).await?);
        let commons = Commons {
            store,
            suspects,
            status: StatusBus::default(),
            node: node.name.as_str().into(),
        };
        let (system, activity) = (Supervisor::start("system"), watch::Sender::new(()));
        let broker = Broker::new(commons.store.clone(), transport.clone(), commons.status.clone());
        let broker = system.supervise(Health::new("Broker", None, activity.clone()), || broker);
        let (supervisors, feeds) = (Mutex::new(vec![system]), Mutex::default());
        Ok(Self(Arc::new(Inner {
            handlers: OnceLock::new(),
            transport,
            duties: Duties { node: node.id, lending },
            commons,
            activity,
            broker,
            supervisors,
            feeds,
        })))
    }

    /// Takes the node's handlers, once, and starts those of the global scope and of `node`.
    pub fn run_handlers(&self, handlers: Handlers, node: &Node) {
        assert!(self.0.handlers.set(handlers).is_ok(), "handlers are given once");
        self.open_scope("global", self.handlers().jobs_in(&Global));
        self.open_scope(&format!("node {}", node.name), self.handlers().jobs_in(node));
    }

    pub(crate) fn handlers(&self) -> &Handlers {
        static NONE_YET: Handlers = Handlers::NONE;
        self.0.handlers.get().unwrap_or(&NONE_YET)
    }

    /// Starts the handlers that this node has in a directory, its own or another's, unless they run
    /// already.
    pub fn open_directory(&self, directory: &Directory) {
        let mut jobs = self.handlers().jobs_in(directory);
        jobs.retain(|job| self.duties().consumes(job.family, directory));
        self.open_scope(&format!("directory {}", directory.name), jobs);
    }

    pub fn duties(&self) -> &Duties {
        &self.0.duties
    }

    fn open_scope(&self, name: &str, jobs: Vec<Job>) {
        let mut feeds = self.0.feeds.lock();
        for job in jobs {
            if feeds.iter().any(|feed| feed.queue == job.queue) {
                continue;
            }
            let (queue, batch, capacity) = (job.queue.clone(), job.batch, job.capacity());
            let health =
                Health::new(queue.event_name(), Some(queue.clone()), self.0.activity.clone());
            let (commons, own_health) = (self.0.commons.clone(), health.clone());
            let actor = self
                .supervisor(name)
                .supervise(health.clone(), || HandlerActor::new(job, commons, own_health));
            let feed = Arc::new(Feed::new(queue, batch, capacity, actor, health));
            self.0.broker.do_send(Consume(feed.clone()));
            feeds.push(feed);
        }
    }

    fn supervisor(&self, name: &str) -> Supervisor {
        let mut supervisors = self.0.supervisors.lock();
        let known = supervisors.iter().find(|supervisor| supervisor.name() == name).cloned();
        known.unwrap_or_else(|| supervisors.push_mut(Supervisor::start(name)).clone())
    }

    /// Runs an actor that is not a handler, on the thread of the supervisor with that name.
    pub fn supervise<A>(
        &self,
        supervisor: &str,
        name: &str,
        build: impl FnOnce() -> A + Send + 'static,
    ) -> Addr<A>
    where
        A: Supervised + Actor<Context = Context<A>>,
    {
        self.supervisor(supervisor)
            .supervise(Health::new(name, None, self.0.activity.clone()), build)
    }

    pub fn on_each_thread(&self, work: fn()) {
        self.0.supervisors.lock().iter().for_each(|supervisor| supervisor.run_on_thread(work));
    }

    pub fn schedule(&self, jobs: Vec<ScheduledJob>) {
        let scheduler = Scheduler {
            store: self.store().clone(),
            jobs: jobs.into_iter().map(Arc::new).collect(),
        };
        self.supervise("system", "Scheduler", || scheduler);
    }

    pub(crate) fn store(&self) -> &Store {
        &self.0.commons.store
    }

    pub(crate) fn transport(&self) -> &Transport {
        &self.0.transport
    }

    pub fn status(&self) -> &StatusBus {
        &self.0.commons.status
    }

    fn feeds(&self) -> Vec<Arc<Feed>> {
        self.0.feeds.lock().clone()
    }

    /// The supervision tree. It asks no actor, so a stuck one shows like any other.
    pub fn snapshot(&self) -> Vec<SupervisorSnapshot> {
        self.0.supervisors.lock().iter().map(Supervisor::snapshot).collect()
    }

    /// Ticks whenever the snapshot changes.
    pub fn activity(&self) -> watch::Receiver<()> {
        self.0.activity.subscribe()
    }

    /// Only handlers can pause. The events of a paused one go back to its queue.
    pub fn control(&self, actor: &str, action: ActorAction) {
        if action == ActorAction::Restart {
            self.0.supervisors.lock().iter().for_each(|supervisor| supervisor.restart(actor));
        } else if let Some(feed) = self.feeds().iter().find(|feed| feed.queue.0 == actor) {
            feed.set_wanted(action == ActorAction::Resume);
        }
    }

    /// What waits in the outbox, which without a broker is all that waits.
    async fn outbox_depths(&self) -> Result<BTreeMap<QueueName, QueueDepth>> {
        let depths = self.store().read().await?.outbox_depths().await?.into_iter();
        Ok(depths
            .map(|(queue, events)| {
                (queue, QueueDepth { events: events.cast_unsigned(), consumers: 0 })
            })
            .collect())
    }

    /// With the broker down, what waits in the outbox is all that can be known.
    pub async fn known_depths(&self) -> Result<BTreeMap<QueueName, QueueDepth>> {
        match self.queue_depths().await {
            Err(_) => self.outbox_depths().await,
            known => known,
        }
    }

    /// Every queue of the cluster, also those of nodes that are down.
    pub async fn queue_depths(&self) -> Result<BTreeMap<QueueName, QueueDepth>> {
        // The outbox comes first, so that an event that is relayed meanwhile is not missed.
        let mut depths = self.outbox_depths().await?;
        let (handlers, mut conn) = (self.handlers(), self.store().read().await?);
        let mut queues = handlers.queues_in(&Global);
        queues.extend(conn.nodes().await?.iter().flat_map(|node| handlers.queues_in(node)));
        queues.extend(
            conn.directories().await?.iter().flat_map(|directory| handlers.queues_in(directory)),
        );
        queues.push(QueueName::dead_letter());
        drop(conn);
        let beyond_outbox: Vec<QueueDepth> = match &self.0.transport {
            Transport::Rabbit(rabbit) => rabbit.depths(&queues).await?,
            Transport::Embedded => {
                let feeds = self.feeds();
                let is_consumed = |queue: &QueueName| {
                    feeds.iter().any(|feed| feed.queue == *queue && feed.is_wanted())
                };
                queues
                    .iter()
                    .map(|queue| QueueDepth { events: 0, consumers: is_consumed(queue).into() })
                    .collect()
            }
        };
        for (queue, QueueDepth { events, consumers }) in queues.into_iter().zip(beyond_outbox) {
            let depth = depths.entry(queue).or_default();
            *depth = QueueDepth { events: depth.events + events, consumers };
        }
        Ok(depths)
    }

    /// Waits until none of this node's queues holds an event, retries included. It sits out a
    /// short outage, and does not wait for queues that wait for an outside service.
    pub async fn until_idle(&self) -> Result<()> {
        const LONGEST_OUTAGE: Duration = Duration::from_mins(1);
        // A delivery on its way from a broker is in no queue and no mailbox, so quiet must last.
        let quiet_time =
            Duration::from_millis(if matches!(self.0.transport, Transport::Embedded) {
                0
            } else {
                200
            });
        let (mut activity, mut last_answer) = (self.activity(), Instant::now());
        loop {
            activity.mark_unchanged();
            match self.is_idle().await {
                Ok(true) if tokio::time::timeout(quiet_time, activity.changed()).await.is_err() => {
                    return Ok(());
                }
                Ok(true) => continue,
                Ok(false) => last_answer = Instant::now(),
                Err(error) if last_answer.elapsed() > LONGEST_OUTAGE => return Err(error),
                Err(_) => {}
            }
            // Another node may take the last event of a global queue.
            tokio::time::timeout(Duration::from_secs(1), activity.changed()).await.ok();
        }
    }

    async fn is_idle(&self) -> Result<bool> {
        let mut feeds = self.feeds();
        feeds.retain(|feed| feed.health.snapshot().waiting_for.is_none());
        if !feeds.iter().all(|feed| feed.is_empty()) {
            return Ok(false);
        }
        let depths = self.queue_depths().await?;
        Ok(feeds.iter().all(|feed| depths.get(&feed.queue).is_none_or(|depth| depth.events == 0)))
    }

    /// Lets short batches finish, gives the rest back to their queues and stops every actor.
    pub async fn shut_down(&self) {
        let feeds = self.feeds();
        feeds.iter().for_each(|feed| feed.set_wanted(false));
        let stopping = async {
            futures_util::future::join_all(feeds.iter().map(|feed| feed.until_dry())).await;
            self.0.commons.suspects.acquit_unfinished(self.store()).await
        };
        let stopped = tokio::time::timeout(STOP_TIME, stopping).await;
        self.0.supervisors.lock().drain(..).for_each(|supervisor| supervisor.stop());
        if let Transport::Rabbit(rabbit) = &self.0.transport {
            rabbit.disconnect().await;
        }
        if !matches!(stopped, Ok(Ok(()))) {
            tracing::warn!("stopping with work under way; it is taken up again at the next start");
        }
    }
}
