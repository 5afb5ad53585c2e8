//! The handlers of the tests, and what they run on.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use parking_lot::Mutex;
use playhouse_model::status::ActorSnapshot;
use playhouse_model::{Global, Node, NodeId, QueueName};
use playhouse_store::testing::{Engine, TestDatabase, create_virtual_host};
use playhouse_store::{Store, Tx};

use crate::{Handler, Handlers, Rabbit, Runtime, Transport};

playhouse_model::events! {
    Order = "ORDER" in Global => Done { pub word: String }
    Done = "DONE" in Global { pub word: String }
}

pub fn orders() -> QueueName {
    QueueName::of::<Order, _>(&Global)
}

type Batch = (Instant, Vec<String>);

/// Emits `Done` for each order.
#[derive(Clone, Default)]
struct Obedient(Arc<Mutex<Vec<Batch>>>);

impl Obedient {
    fn attempts_alone(&self, word: &str) -> Vec<Instant> {
        self.0.lock().iter().filter(|(_, words)| *words == [word]).map(|(at, _)| *at).collect()
    }
}

impl Handler for Obedient {
    type Event = Order;
    type Scope = Global;
    type Findings = Vec<String>;

    const PREPARES_AHEAD: bool = true;

    async fn prepare(&self, _: &Global, orders: Vec<Order>) -> Result<Vec<String>> {
        let words: Vec<_> = orders.into_iter().map(|order| order.word).collect();
        self.0.lock().push((Instant::now(), words.clone()));
        assert!(words.iter().all(|word| word != "panic early"), "as ordered");
        if words[0] == "hang once" && self.0.lock().len() == 1 {
            std::future::pending::<()>().await;
        }
        Ok(words)
    }

    async fn write(&self, _: &Global, words: Vec<String>, tx: &mut Tx) -> Result<()> {
        for word in words {
            tx.emit(&Global, &Done { word: word.clone() });
            assert!(word != "panic", "as ordered");
            ensure!(word != "fail once" || self.attempts_alone(&word).len() > 1, "not this time");
        }
        Ok(())
    }
}

/// Notes each `Done`, which shows what has committed.
#[derive(Clone, Default)]
struct Witness(Arc<Mutex<Vec<String>>>);

impl Handler for Witness {
    type Event = Done;
    type Scope = Global;
    type Findings = ();

    async fn prepare(&self, _: &Global, events: Vec<Done>) -> Result<()> {
        self.0.lock().extend(events.into_iter().map(|done| done.word));
        Ok(())
    }

    async fn write(&self, _: &Global, (): (), _: &mut Tx) -> Result<()> {
        Ok(())
    }
}

#[derive(PartialEq)]
pub enum Setup {
    Sqlite,
    Postgres,
    Cluster,
}

pub struct Stage {
    pub store: Store,
    pub broker: Option<url::Url>,
    obedient: Obedient,
    witness: Witness,
    _database: TestDatabase,
}

impl Stage {
    pub async fn new(setup: Setup) -> Self {
        let database = TestDatabase::create(if setup == Setup::Sqlite {
            Engine::Sqlite
        } else {
            Engine::Postgres
        })
        .await;
        Self {
            store: database.open().await,
            broker: (setup == Setup::Cluster).then(create_virtual_host),
            obedient: Obedient::default(),
            witness: Witness::default(),
            _database: database,
        }
    }

    pub async fn order(&self, words: &[impl ToString]) {
        let mut tx = self.store.write().await.unwrap();
        words.iter().for_each(|word| tx.emit(&Global, &Order { word: word.to_string() }));
        tx.commit().await.unwrap();
    }

    pub async fn start(&self) -> Runtime {
        let mut handlers = Handlers::default();
        handlers.add(self.obedient.clone());
        handlers.add(self.witness.clone());
        let node = Node {
            id: NodeId::generate(),
            name: "test".into(),
            url: String::new(),
            version: String::new(),
        };
        let rabbit = self
            .broker
            .as_ref()
            .map(|url| Transport::Rabbit(Rabbit::new(url, &node.name).unwrap()));
        let runtime = Runtime::start(
            self.store.clone(),
            rabbit.unwrap_or(Transport::Embedded),
            &node,
            Default::default(),
        )
        .await
        .unwrap();
        runtime.run_handlers(handlers, &node);
        runtime
    }

    pub fn done(&self) -> Vec<String> {
        self.witness.0.lock().clone()
    }

    pub fn batches(&self) -> usize {
        self.obedient.0.lock().len()
    }

    pub fn attempts_alone(&self, word: &str) -> Vec<Instant> {
        self.obedient.attempts_alone(word)
    }
}

pub fn order_actor(runtime: &Runtime) -> ActorSnapshot {
    let mut actors = runtime.snapshot().into_iter().flat_map(|supervisor| supervisor.actors);
    actors.find(|actor| actor.name == "Order").unwrap()
}

pub async fn until(condition: impl AsyncFn() -> bool) {
    let started = Instant::now();
    while !condition().await {
        assert!(started.elapsed() < Duration::from_mins(1), "waited in vain");
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
}

/// Waits until there are `count` dead letters.
pub async fn dead_letter_errors(runtime: &Runtime, count: usize) -> Vec<String> {
    until(async || runtime.dead_letters(10).await.unwrap().len() == count).await;
    runtime
        .dead_letters(10)
        .await
        .unwrap()
        .into_iter()
        .map(|letter| letter.failure.unwrap().error)
        .collect()
}
