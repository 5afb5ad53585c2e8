//! Bounded pools of low-priority threads, for the blocking work of a scan.

use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use anyhow::Result;
use futures_util::FutureExt;
use parking_lot::Mutex;
use playhouse_media::process::yield_to_viewers;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use tokio::time::{sleep, timeout};

/// Longer than a scan takes from one batch to the next.
const LULL: Duration = Duration::from_millis(400);
const LONGEST_WAIT: Duration = Duration::from_secs(15);
/// Threads keep the memory that they have used, so they end when they have been idle for this long.
const LINGERING: Duration = Duration::from_secs(3);

#[derive(Clone)]
pub(crate) struct Workers {
    name: &'static str,
    threads: usize,
    pool: Arc<Mutex<Weak<ThreadPool>>>,
    last_used: Arc<Mutex<Instant>>,
}

impl Workers {
    pub fn new(name: &'static str, threads: usize) -> Self {
        Self {
            name,
            threads,
            pool: Arc::default(),
            last_used: Arc::new(Mutex::new(Instant::now())),
        }
    }

    fn pool(&self) -> Result<Arc<ThreadPool>> {
        let (mut running, name) = (self.pool.lock(), self.name);
        if let Some(pool) = running.upgrade() {
            return Ok(pool);
        }
        let pool = ThreadPoolBuilder::new()
            .num_threads(self.threads)
            .thread_name(move |number| format!("{name}-{number}"))
            .start_handler(|_| yield_to_viewers());
        let pool = Arc::new(pool.build()?);
        *running = Arc::downgrade(&pool);
        Ok(pool)
    }

    /// Waits for a lull in the work of these threads, but not for long.
    pub async fn until_lull(&self) {
        let lull = async {
            while let Some(rest) = { LULL.checked_sub(self.last_used.lock().elapsed()) } {
                sleep(rest).await;
            }
        };
        timeout(LONGEST_WAIT, lull).await.ok();
    }

    /// A panic in `work` comes back as an error.
    pub async fn run<R: Send + 'static>(
        &self,
        work: impl FnOnce() -> R + Send + 'static,
    ) -> Result<R> {
        let pool = self.pool()?;
        let lingering = pool.clone();
        *self.last_used.lock() = Instant::now();
        let outcome = tokio::task::spawn_blocking(move || pool.install(work)).await;
        tokio::spawn(sleep(LINGERING).map(|()| drop(lingering)));
        Ok(outcome?)
    }

    pub async fn map<T: Send + 'static, R: Send + 'static>(
        &self,
        inputs: Vec<T>,
        work: impl Fn(T) -> R + Send + Sync + 'static,
    ) -> Result<Vec<R>> {
        self.run(|| inputs.into_par_iter().map(work).collect()).await
    }
}
