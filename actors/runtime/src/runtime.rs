//! The handle by which a node starts, inspects and stops its actors.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use actix::{Actor, Addr, Context, Supervised};
use parking_lot::Mutex;
use playhouse_model::status::SupervisorSnapshot;
use playhouse_model::{Directory, Global, Node, QueueName, Scope};
use playhouse_store::Store;
use tokio::sync::watch;

use crate::broker::{Broker, Consume};
use crate::feed::Feed;
use crate::handler::Handlers;
use crate::handler_actor::{Commons, HandlerActor};
use crate::health::Health;
use crate::supervisor::Supervisor;

/// How long batches at work may take to finish when a node stops.
const DRAIN_TIME: Duration = Duration::from_secs(5);

#[derive(Clone)]
pub struct Runtime(Arc<Inner>);

struct Inner {
    handlers: Handlers,
    commons: Commons,
    broker: Addr<Broker>,
    system: Supervisor,
    scopes: Mutex<Vec<RunningScope>>,
}

struct RunningScope {
    supervisor: Supervisor,
    feeds: Vec<Arc<Feed>>,
}

impl Runtime {
    /// Starts the broker and the handlers of the global scope and of `node`.
    pub fn start(store: Store, handlers: Handlers, node: &Node) -> Self {
        let system = Supervisor::start("system");
        let broker = system.supervise(Health::new("Broker", None), {
            let store = store.clone();
            || Broker::new(store)
        });
        let commons =
            Commons { store, suspects_turn: Arc::default(), activity: watch::Sender::new(()) };
        let runtime =
            Self(Arc::new(Inner { handlers, commons, broker, system, scopes: Mutex::default() }));
        runtime.open_scope("global".to_owned(), &Global);
        runtime.open_scope(format!("node {}", node.name), node);
        runtime
    }

    /// Starts the handlers of a directory, unless they run already.
    pub fn open_directory(&self, directory: &Directory) {
        self.open_scope(format!("directory {}", directory.name), directory);
    }

    fn open_scope(&self, name: String, scope: &impl Scope) {
        let mut scopes = self.0.scopes.lock();
        let jobs = self.0.handlers.jobs_in(scope);
        if jobs.is_empty() || scopes.iter().any(|running| running.supervisor.name() == name) {
            return;
        }
        let supervisor = Supervisor::start(name);
        let feeds = jobs.into_iter().map(|job| {
            let (queue, batch) = (job.queue.clone(), job.batch);
            let health = Health::new(queue.event_name(), Some(queue.clone()));
            let (commons, own_health) = (self.0.commons.clone(), health.clone());
            let actor = supervisor
                .supervise(health.clone(), || HandlerActor::new(job, commons, own_health));
            let feed = Arc::new(Feed::new(queue, batch, actor, health));
            self.0.broker.do_send(Consume(feed.clone()));
            feed
        });
        let feeds = feeds.collect();
        scopes.push(RunningScope { supervisor, feeds });
    }

    /// Runs an actor that is not a handler under the node's own supervisor.
    pub fn supervise<A>(&self, name: &str, build: impl FnOnce() -> A + Send + 'static) -> Addr<A>
    where
        A: Supervised + Actor<Context = Context<A>>,
    {
        self.0.system.supervise(Health::new(name, None), build)
    }

    fn feeds(&self) -> Vec<Arc<Feed>> {
        self.0.scopes.lock().iter().flat_map(|scope| scope.feeds.clone()).collect()
    }

    /// The supervision tree. It asks no actor, so a stuck one shows like any other.
    pub fn snapshot(&self) -> Vec<SupervisorSnapshot> {
        let scopes = self.0.scopes.lock();
        let supervisors = scopes.iter().map(|scope| &scope.supervisor);
        std::iter::once(&self.0.system).chain(supervisors).map(Supervisor::snapshot).collect()
    }

    /// How many events each queue has yet to see the end of.
    pub async fn backlog(&self) -> anyhow::Result<BTreeMap<QueueName, u64>> {
        let depths = self.0.commons.store.read().await?.outbox_depths().await?;
        Ok(depths.into_iter().map(|(queue, depth)| (queue, depth.cast_unsigned())).collect())
    }

    /// Waits until none of this node's queues holds an event, retries included.
    pub async fn until_idle(&self) -> anyhow::Result<()> {
        let mut activity = self.0.commons.activity.subscribe();
        loop {
            let feeds = self.feeds();
            if feeds.iter().all(|feed| feed.is_empty()) {
                let backlog = self.backlog().await?;
                if feeds.iter().all(|feed| !backlog.contains_key(&feed.queue)) {
                    return Ok(());
                }
            }
            activity.changed().await?;
        }
    }

    /// Lets the batches at work finish, gives the rest back to their queues and stops every actor.
    pub async fn shut_down(&self) {
        let feeds = self.feeds();
        feeds.iter().for_each(|feed| feed.set_wanted(false));
        let drained = futures_util::future::join_all(feeds.iter().map(|feed| feed.until_dry()));
        if tokio::time::timeout(DRAIN_TIME, drained).await.is_err() {
            tracing::warn!("stopping with work under way; it is taken up again at the next start");
        }
        self.0.scopes.lock().drain(..).for_each(|scope| scope.supervisor.stop());
        self.0.system.stop();
    }
}
