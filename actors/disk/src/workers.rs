//! Bounded pools of low-priority threads, for the blocking work of a scan.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use parking_lot::Mutex;
use playhouse_media::process::yield_to_viewers;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use tokio::time::{sleep, timeout};

/// Longer than a scan takes from one batch to the next.
const LULL: Duration = Duration::from_millis(400);
const LONGEST_WAIT: Duration = Duration::from_secs(15);

#[derive(Clone)]
pub(crate) struct Workers {
    pool: Arc<ThreadPool>,
    last_used: Arc<Mutex<Instant>>,
}

impl Workers {
    pub fn new(name: &'static str, threads: usize) -> Self {
        let pool = ThreadPoolBuilder::new()
            .num_threads(threads)
            .thread_name(move |number| format!("{name}-{number}"))
            .start_handler(|_| yield_to_viewers());
        let pool = Arc::new(pool.build().expect("threads can be started"));
        Self { pool, last_used: Arc::new(Mutex::new(Instant::now())) }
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
        let pool = self.pool.clone();
        *self.last_used.lock() = Instant::now();
        Ok(tokio::task::spawn_blocking(move || pool.install(work)).await?)
    }

    pub async fn map<T: Send + 'static, R: Send + 'static>(
        &self,
        inputs: Vec<T>,
        work: impl Fn(T) -> R + Send + Sync + 'static,
    ) -> Result<Vec<R>> {
        self.run(|| inputs.into_par_iter().map(work).collect()).await
    }
}
