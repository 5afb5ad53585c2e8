//! An actor's vital signs, kept outside it so that they can be read while it is stuck.

use std::sync::Arc;
use std::time::Duration;

use hdrhistogram::Histogram;
use parking_lot::Mutex;
use playhouse_model::QueueName;
use playhouse_model::status::{ActorSnapshot, Latency};
use tokio::sync::{Notify, watch};

#[derive(Clone)]
pub(crate) struct Health {
    signs: Arc<Mutex<Signs>>,
    /// Told when an admin wants the actor restarted.
    pub restart_wanted: Arc<Notify>,
    /// The node's own, which ticks at every change.
    activity: watch::Sender<()>,
}

struct Signs {
    snapshot: ActorSnapshot,
    latency_micros: Histogram<u64>,
    /// The message of a panic that the restarting actor has not yet dealt with.
    panic: Option<String>,
}

impl Health {
    pub fn new(name: &str, queue: Option<QueueName>, activity: watch::Sender<()>) -> Self {
        let signs = Arc::new(Mutex::new(Signs {
            snapshot: ActorSnapshot { name: name.to_owned(), queue, ..ActorSnapshot::default() },
            latency_micros: Histogram::new(2).expect("two digits are a valid precision"),
            panic: None,
        }));
        Self { signs, restart_wanted: Arc::default(), activity }
    }

    pub fn snapshot(&self) -> ActorSnapshot {
        let signs = self.signs.lock();
        let milliseconds = |quantile| signs.latency_micros.value_at_quantile(quantile) as f64 / 1e3;
        let latency = Latency {
            p50_ms: milliseconds(0.5),
            p95_ms: milliseconds(0.95),
            p99_ms: milliseconds(0.99),
        };
        ActorSnapshot { latency, ..signs.snapshot.clone() }
    }

    pub fn update(&self, change: impl FnOnce(&mut ActorSnapshot)) {
        change(&mut self.signs.lock().snapshot);
        self.activity.send_replace(());
    }

    pub fn note_processed(&self, events: usize, took: Duration) {
        let mut signs = self.signs.lock();
        signs.snapshot.processed += events as u64;
        // Only a time too long to hold in 64 bits could be refused.
        signs.latency_micros.record_n(took.as_micros() as u64, events as u64).ok();
    }

    pub fn note_restart(&self, panic: Option<String>) {
        let mut signs = self.signs.lock();
        signs.snapshot.restarts += 1;
        signs.snapshot.last_error = panic.clone().or(signs.snapshot.last_error.take());
        signs.panic = panic;
        self.activity.send_replace(());
    }

    pub fn take_panic(&self) -> Option<String> {
        self.signs.lock().panic.take()
    }
}
