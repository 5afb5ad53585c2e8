//! A handler that does as its events say, on real databases and both transports.

mod stage;

use std::time::Duration;

use playhouse_model::status::{ActorAction, StatusMessage};
use playhouse_model::{Global, QueueName, encode};
use playhouse_store::Message;

use self::stage::*;
use crate::{ScheduledJob, Verdict};

/// Makes a test for each setup out of `async fn name(stage: Stage)`.
macro_rules! in_every_setup {
    ($($name:ident),+ $(,)?) => {$(
        mod $name {
            use super::{Setup, Stage};

            #[actix::test]
            async fn sqlite() {
                super::$name(Stage::new(Setup::Sqlite).await).await;
            }

            #[actix::test]
            async fn postgres() {
                super::$name(Stage::new(Setup::Postgres).await).await;
            }

            #[actix::test]
            async fn rabbitmq() {
                super::$name(Stage::new(Setup::Cluster).await).await;
            }
        }
    )+};
}

in_every_setup!(
    waiting_events_are_handled_in_order_and_in_batches,
    a_panic_is_retried_and_dead_lettered_while_its_neighbours_succeed,
    a_panic_in_the_batch_ahead_costs_the_others_nothing,
    a_transaction_that_rolls_back_emits_nothing,
    malformed_messages_are_dead_letters_to_replay_or_discard,
    a_stuck_actor_shows_and_can_be_restarted,
    a_paused_actor_gives_its_events_back,
    a_missed_job_is_made_up_once,
);

async fn waiting_events_are_handled_in_order_and_in_batches(stage: Stage) {
    let words: Vec<_> = (0..3000).map(|number| number.to_string()).collect();
    stage.order(&words).await;
    stage.start().await.until_idle().await.unwrap();
    assert_eq!(stage.done(), words);
    assert!(stage.batches() < 300, "{} batches", stage.batches());
}

async fn a_panic_is_retried_and_dead_lettered_while_its_neighbours_succeed(stage: Stage) {
    stage.order(&["before", "panic", "fail once", "after"]).await;
    let runtime = stage.start().await;
    let mut status = runtime.status().listen();
    runtime.until_idle().await.unwrap();

    // The transactions that rolled back have emitted nothing.
    assert_eq!(stage.done(), ["before", "after", "fail once"]);
    assert_eq!(dead_letter_errors(&runtime, 1).await, ["panicked: as ordered"]);
    let attempts = stage.attempts_alone("panic");
    let waits: Vec<_> = attempts.windows(2).map(|pair| (pair[1] - pair[0]).as_secs_f32()).collect();
    assert!(waits.len() == 2 && waits[0] > 1.99 && waits[1] > 3.99, "{waits:?}");
    let actor = order_actor(&runtime);
    assert!(actor.restarts >= 3 && (actor.processed, actor.failed) == (3, 4), "{actor:?}");
    assert!(
        std::iter::from_fn(|| status.try_recv().ok())
            .any(|message| matches!(*message, StatusMessage::Failure(_)))
    );
}

async fn a_panic_in_the_batch_ahead_costs_the_others_nothing(stage: Stage) {
    let mut words: Vec<_> = (0..800).map(|number| number.to_string()).collect();
    words[500] = "panic early".into();
    stage.order(&words).await;
    let runtime = stage.start().await;
    words.remove(500);
    until(async || stage.done().len() == words.len()).await;
    assert_eq!(stage.done(), words);
    assert_eq!(order_actor(&runtime).last_error.unwrap(), "panicked: as ordered");
}

async fn a_transaction_that_rolls_back_emits_nothing(stage: Stage) {
    stage.store.write().await.unwrap().emit(&Global, &Order { word: "dropped".into() });
    stage.order(&["committed"]).await;
    stage.start().await.until_idle().await.unwrap();
    assert_eq!(stage.done(), ["committed"]);
}

async fn malformed_messages_are_dead_letters_to_replay_or_discard(stage: Stage) {
    let mut tx = stage.store.write().await.unwrap();
    tx.enqueue(Message::new(orders(), b"not json".to_vec()));
    tx.enqueue(Message::new(orders(), encode(&Done { word: "misplaced".into() })));
    tx.commit().await.unwrap();
    stage.order(&["good"]).await;
    let runtime = stage.start().await;
    runtime.until_idle().await.unwrap();
    assert_eq!(stage.done(), ["good"]);
    let errors = dead_letter_errors(&runtime, 2).await;
    assert!(
        errors[0].contains("not the JSON") && errors[1].contains("eventType DONE"),
        "{errors:?}"
    );

    let first = runtime.dead_letters(1).await.unwrap().remove(0);
    assert_eq!(first.body, b"not json");
    assert_eq!(
        runtime.settle_dead_letters(Some(&[first.message_id]), Verdict::Replay).await.unwrap(),
        1
    );
    // It fails again, and now comes last.
    assert_eq!(dead_letter_errors(&runtime, 2).await, [&*errors[1], &errors[0]]);

    assert_eq!(runtime.settle_dead_letters(None, Verdict::Discard).await.unwrap(), 2);
    assert_eq!(runtime.queue_depths().await.unwrap()[&QueueName::dead_letter()].events, 0);
}

async fn a_stuck_actor_shows_and_can_be_restarted(stage: Stage) {
    stage.order(&["hang once"]).await;
    let runtime = stage.start().await;
    until(async || order_actor(&runtime).current_work.is_some()).await;
    stage.order(&["behind"]).await;
    until(async || order_actor(&runtime).mailbox_depth == 1).await;

    runtime.control(&orders().0, ActorAction::Restart);
    runtime.until_idle().await.unwrap();
    assert_eq!(stage.done(), ["hang once", "behind"]);
    let actor = order_actor(&runtime);
    assert_eq!((actor.restarts, actor.failed), (1, 0));
}

async fn a_paused_actor_gives_its_events_back(stage: Stage) {
    stage.order(&["hang once", "behind"]).await;
    let runtime = stage.start().await;
    until(async || stage.batches() > 0).await;

    runtime.control(&orders().0, ActorAction::Pause);
    until(async || {
        let depth = runtime.queue_depths().await.unwrap()[&orders()];
        (depth.events, depth.consumers) == (2, 0) && order_actor(&runtime).current_work.is_none()
    })
    .await;
    assert!(stage.done().is_empty());

    runtime.control(&orders().0, ActorAction::Resume);
    until(async || stage.done().len() == 2).await;
    assert_eq!(order_actor(&runtime).failed, 0);
}

async fn a_missed_job_is_made_up_once(stage: Stage) {
    const YEARLY: &str = "0 0 1 1 *";
    let mut tx = stage.store.write().await.unwrap();
    tx.schedule("job", YEARLY, playhouse_model::Timestamp::EPOCH).await.unwrap();
    tx.commit().await.unwrap();

    let runtime = stage.start().await;
    // As several nodes would.
    for _ in 0..4 {
        runtime.schedule(vec![ScheduledJob {
            name: "job",
            schedule: YEARLY.parse().unwrap(),
            fire: |tx| {
                tx.emit(&Global, &Order { word: "fired".into() });
                Box::pin(async { Ok(()) })
            },
        }]);
    }
    until(async || !stage.done().is_empty()).await;
    tokio::time::sleep(Duration::from_millis(500)).await;
    runtime.until_idle().await.unwrap();
    assert_eq!(stage.done(), ["fired"]);
}

#[actix::test]
async fn a_dead_letter_has_isters_headers() {
    let stage = Stage::new(Setup::Cluster).await;
    let runtime = stage.start().await;
    let broker =
        lapin::Connection::connect(stage.broker.as_ref().unwrap().as_str(), Default::default())
            .await
            .unwrap();
    let channel = broker.create_channel().await.unwrap();
    runtime.queue_depths().await.unwrap();
    channel
        .basic_publish(
            "".into(),
            orders().0.into(),
            Default::default(),
            b"\xff",
            Default::default(),
        )
        .await
        .unwrap();

    let letter = loop {
        if let Some(got) =
            channel.basic_get(QueueName::dead_letter().0.into(), Default::default()).await.unwrap()
        {
            break got.delivery;
        }
        tokio::time::sleep(Duration::from_millis(20)).await;
    };
    let headers = letter.properties.headers().as_ref().unwrap().inner();
    let header = |name: &str| headers[name].as_long_string().unwrap().to_string();
    assert_eq!(
        (letter.data, header("x-original-routingKey"), header("x-original-exchange")),
        (vec![0xff], orders().0, String::new())
    );
    assert!(
        header("x-exception-message").contains("JSON")
            && !header("x-exception-stacktrace").is_empty()
    );
}
