//! A handler that does as its events say, on real databases.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use parking_lot::Mutex;
use playhouse_model::{Global, Node, NodeId, QueueName, decode};
use playhouse_store::testing::{Engine, TestDatabase};
use playhouse_store::{Message, Store, Tx, on_both_engines};

use crate::{Handler, Handlers, Runtime};

playhouse_model::events! {
    Order = "ORDER" in Global { pub word: String }
    Done = "DONE" in Global { pub word: String }
}

/// Emits `Done` for each order, so what has committed can be seen in that queue.
#[derive(Clone, Default)]
struct Obedient {
    batches: Arc<Mutex<Vec<(Instant, Vec<String>)>>>,
}

impl Handler for Obedient {
    type Event = Order;
    type Scope = Global;
    type Findings = Vec<String>;

    async fn prepare(&self, _: &Global, orders: Vec<Order>) -> Result<Vec<String>> {
        let words: Vec<_> = orders.into_iter().map(|order| order.word).collect();
        self.batches.lock().push((Instant::now(), words.clone()));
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

impl Obedient {
    fn attempts_alone(&self, word: &str) -> Vec<Instant> {
        self.batches
            .lock()
            .iter()
            .filter(|(_, words)| *words == [word])
            .map(|(at, _)| *at)
            .collect()
    }
}

struct Stage {
    store: Store,
    handler: Obedient,
    _database: TestDatabase,
}

impl Stage {
    async fn with(engine: Engine, words: &[&str]) -> Self {
        let database = TestDatabase::create(engine).await;
        let store = database.open().await;
        let mut tx = store.write().await.unwrap();
        words.iter().for_each(|word| tx.emit(&Global, &Order { word: word.to_string() }));
        tx.commit().await.unwrap();
        Self { store, handler: Obedient::default(), _database: database }
    }

    async fn run_until_idle(&self) -> Runtime {
        let mut handlers = Handlers::default();
        handlers.add(self.handler.clone());
        let node = Node {
            id: NodeId::generate(),
            name: "test".into(),
            url: String::new(),
            version: String::new(),
        };
        let runtime = Runtime::start(self.store.clone(), handlers, &node);
        runtime.until_idle().await.unwrap();
        runtime
    }

    async fn messages_in(&self, queue: &QueueName) -> Vec<Message> {
        let messages = self.store.read().await.unwrap().peek(queue, 10_000).await.unwrap();
        messages.into_iter().map(|(_, message)| message).collect()
    }

    async fn done(&self) -> Vec<String> {
        let messages = self.messages_in(&QueueName::of::<Done, _>(&Global)).await;
        messages.iter().map(|message| decode::<Done>(&message.body).unwrap().word).collect()
    }

    async fn dead_letter_errors(&self) -> Vec<String> {
        let letters = self.messages_in(&QueueName::dead_letter()).await;
        letters.into_iter().map(|letter| letter.failure.unwrap().error).collect()
    }
}

fn orders() -> QueueName {
    QueueName::of::<Order, _>(&Global)
}

on_both_engines! {
    #[actix::test]
    async fn waiting_events_are_handled_in_order_and_in_batches(engine: Engine) {
        let words: Vec<_> = (0..1000).map(|number| number.to_string()).collect();
        let stage = Stage::with(engine, &words.iter().map(String::as_str).collect::<Vec<_>>()).await;
        stage.run_until_idle().await;
        assert_eq!(stage.done().await, words);
        assert!(stage.handler.batches.lock().len() < 50);
    }

    #[actix::test]
    async fn a_panic_is_retried_and_dead_lettered_while_its_neighbours_succeed(engine: Engine) {
        let stage = Stage::with(engine, &["before", "panic", "fail once", "after"]).await;
        let runtime = stage.run_until_idle().await;

        // The transactions that rolled back have emitted nothing.
        assert_eq!(stage.done().await, ["before", "after", "fail once"]);
        assert_eq!(stage.dead_letter_errors().await, ["panicked: as ordered"]);
        let attempts = stage.handler.attempts_alone("panic");
        let waits: Vec<_> = attempts.windows(2).map(|pair| pair[1] - pair[0]).collect();
        assert!(waits.len() == 2 && waits[0] >= Duration::from_secs(2) && waits[1] >= Duration::from_secs(4), "{waits:?}");
        let mut actors = runtime.snapshot().into_iter().flat_map(|supervisor| supervisor.actors);
        let actor = actors.find(|actor| actor.name == "Order").unwrap();
        assert!(actor.restarts >= 3 && (actor.processed, actor.failed) == (3, 4), "{actor:?}");
    }

    #[actix::test]
    async fn a_transaction_that_rolls_back_emits_nothing(engine: Engine) {
        let stage = Stage::with(engine, &["committed"]).await;
        stage.store.write().await.unwrap().emit(&Global, &Order { word: "dropped".into() });
        stage.run_until_idle().await;
        assert_eq!(stage.done().await, ["committed"]);
    }

    #[actix::test]
    async fn a_message_that_is_not_its_queues_event_is_dead_lettered(engine: Engine) {
        let stage = Stage::with(engine, &["good"]).await;
        let mut tx = stage.store.write().await.unwrap();
        tx.enqueue(Message::new(orders(), b"not json".to_vec()));
        tx.enqueue(Message::new(orders(), playhouse_model::encode(&Done { word: "misplaced".into() })));
        tx.commit().await.unwrap();
        stage.run_until_idle().await;

        assert_eq!(stage.done().await, ["good"]);
        let errors = stage.dead_letter_errors().await;
        assert!(errors[0].contains("not the JSON") && errors[1].contains("eventType DONE"), "{errors:?}");
    }
}
