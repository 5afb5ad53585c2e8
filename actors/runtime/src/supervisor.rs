//! Supervision that survives panics.
//!
//! `actix::Supervisor` restarts an actor that stopped, but a panic closes its mailbox for good.

use std::any::Any;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use actix::prelude::*;
use futures_util::FutureExt;
use parking_lot::Mutex;
use playhouse_model::status::SupervisorSnapshot;

use crate::health::Health;

/// Keeps an actor that fails as it starts from taking a whole core.
const RESTART_DELAY: Duration = Duration::from_millis(10);

/// Runs the actors of one scope on a thread of their own, and restarts them with their mailboxes.
#[derive(Clone)]
pub(crate) struct Supervisor {
    name: String,
    arbiter: ArbiterHandle,
    children: Arc<Mutex<Vec<Health>>>,
}

impl Supervisor {
    pub fn start(name: impl Into<String>) -> Self {
        Self { name: name.into(), arbiter: Arbiter::new().handle(), children: Arc::default() }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Starts the actor that `build` makes. Its address stays valid through every restart.
    pub fn supervise<A>(
        &self,
        health: Health,
        build: impl FnOnce() -> A + Send + 'static,
    ) -> Addr<A>
    where
        A: Supervised + Actor<Context = Context<A>>,
    {
        const MAILBOX_CAPACITY: usize = 16;
        let (sender, receiver) = actix::dev::channel::channel(MAILBOX_CAPACITY);
        self.children.lock().push(health.clone());
        self.arbiter.spawn_fn(move || {
            actix::spawn(keep_alive(Context::with_receiver(receiver), build(), health));
        });
        Addr::new(sender)
    }

    pub fn run_on_thread(&self, work: fn()) {
        self.arbiter.spawn_fn(work);
    }

    pub fn snapshot(&self) -> SupervisorSnapshot {
        let actors = self.children.lock().iter().map(Health::snapshot).collect();
        SupervisorSnapshot { name: self.name.clone(), actors }
    }

    pub fn restart(&self, actor: &str) {
        let children = self.children.lock();
        let chosen = children.iter().filter(|health| health.snapshot().id() == actor);
        chosen.for_each(|health| health.restart_wanted.notify_one());
    }

    /// Drops the actors wherever they are. Their open transactions roll back.
    pub fn stop(&self) {
        self.arbiter.stop();
    }
}

async fn keep_alive<A>(context: Context<A>, actor: A, health: Health)
where
    A: Supervised + Actor<Context = Context<A>>,
{
    let mut running = context.into_future(actor);
    loop {
        let panic = tokio::select! {
            exit = AssertUnwindSafe(&mut running).catch_unwind() => exit.err(),
            () = health.restart_wanted.notified() => None,
        };
        health.note_restart(panic.map(|payload| describe_panic(&*payload)));
        if !running.restart() {
            return;
        }
        tracing::warn!(actor = health.snapshot().name, "restarted");
        tokio::time::sleep(RESTART_DELAY).await;
    }
}

fn describe_panic(payload: &(dyn Any + Send)) -> String {
    let owned = payload.downcast_ref::<String>().map(String::as_str);
    let message = owned.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message");
    format!("panicked: {message}")
}
